// What Lua needs of a C library, and Zig's for WASI leaves out.

#include <stdio.h>

// Lua throws its errors with longjmp, which in wasm is an exception with this tag.
#include <setjmp/wasm32/rt.c>
__asm__(".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:\n");

// The sandbox takes away every function that would call these, but they must still link.
int system(const char *command) { return -1; }
FILE *tmpfile(void) { return NULL; }
FILE *popen(const char *command, const char *mode) { return NULL; }
int pclose(FILE *pipe) { return -1; }
int mkstemp(char *name) { return -1; }
