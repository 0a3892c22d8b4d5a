//! BIT8's one change to Lua: `func` for `function`.

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local",
    "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];
/// What an expression can follow.
const BEFORE_EXPRESSION: [&str; 9] = ["(", ",", "=", "{", "[", "return", "or", "and", "in"];

/// A word, a string, or one character of anything else.
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    start: usize,
}

/// Cuts `source` up, leaving out white space and comments.
pub(super) fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = source[end..].trim_ascii_start();
            let start = source.len() - rest.len();
            if let Some(comment) = rest.strip_prefix("--") {
                let line_length = || comment.find(['\n', '\r']).unwrap_or(comment.len());
                end = start + 2 + long_bracket_length(comment).unwrap_or_else(line_length);
                continue;
            }
            end = start
                + match rest.chars().next()? {
                    quote @ ('"' | '\'') => quoted_length(rest, quote),
                    first if is_word(first) => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
                    first => long_bracket_length(rest).unwrap_or(first.len_utf8()),
                };
            return Some(Token { text: &source[start..end], start });
        }
    })
}

/// Spells out each `func` that starts a function. No line moves.
pub(super) fn expand_func(source: &str) -> String {
    let mut expanded = String::with_capacity(source.len());
    let mut copied = 0;
    let mut before = "";
    for Token { text, start } in tokens(source) {
        if text == "func" && starts_function(&source[..start], before, &source[start + text.len()..]) {
            expanded.extend([&source[copied..start], "function"]);
            copied = start + text.len();
        }
        before = text;
    }
    expanded + &source[copied..]
}

/// Whether the `func` between `head` and `tail` is a keyword. `before` is the token before it.
fn starts_function(head: &str, before: &str, tail: &str) -> bool {
    let head = head.trim_end_matches([' ', '\t', '\u{c}']);
    let starts_line = head.is_empty() || head.ends_with(['\n', '\r']);
    if !tail.starts_with(' ') || !(starts_line || before == "local") {
        return false;
    }
    let mut after = tokens(tail);
    match after.next() {
        Some(Token { text: "(", .. }) => BEFORE_EXPRESSION.contains(&before),
        Some(name) if name.text.starts_with(is_word) && !KEYWORDS.contains(&name.text) => {
            // `local func`, and then a call on the next line, declares a variable.
            let is_declaration = before == "local" && tail[..name.start].contains(['\n', '\r']);
            !is_declaration && after.next().is_some_and(|next| ["(", ".", ":"].contains(&next.text))
        }
        _ => false,
    }
}

fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((index, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == quote {
            return index + 1;
        }
    }
    text.len()
}

/// The length of the `[==[ ... ]==]` that `text` starts with, if it does.
fn long_bracket_length(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    let body = text[1 + level..].strip_prefix('[')?;
    let closing = format!("]{}]", "=".repeat(level));
    Some(body.find(&closing).map_or(text.len(), |index| index + 2 * closing.len()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn func_starts_functions() {
        for source in [
            "func f() end",
            "x=1\r\n\t func t.a:b () end",
            "local func f() end",
            "sort(t,\n  func (a, b) end)",
        ] {
            assert_eq!(expand_func(source), source.replace("func", "function"));
        }
    }

    #[test]
    fn func_is_left_alone_elsewhere() {
        let sources = [
            "func = 7",
            "func (3)",
            "func 'text'",
            "local func = f",
            "local func \nprint(func)",
            "x = func()",
            "x =\nfunc or g()",
            "s = [=[ ]]\nfunc f() ]=]",
            "--[[\nfunc f() ]]",
            "s = 'a\\\nfunc f()'",
        ];
        for source in sources {
            assert_eq!(expand_func(source), source);
        }
    }

    proptest! {
        #[test]
        fn nothing_but_func_changes(source in "(func |local |f|\\(|--|\\[=?\\[|\\]=?\\]|['\"\\\\\n é]){0,20}") {
            prop_assert_eq!(expand_func(&source).replace("function", "func"), source);
        }
    }
}
