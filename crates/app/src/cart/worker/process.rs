use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};

use carom_core::cart::worker::{Fault, Report, Request, decode, encode};
use egui::Context;

use crate::platform::Platform;

/// A child that is this same program, running its hidden `cart-worker` command.
pub(in crate::cart) struct Worker {
    child: Child,
    requests: Sender<Vec<u8>>,
    reports: Receiver<Report>,
}

impl Worker {
    pub(in crate::cart) fn spawn(ctx: &Context, _: &Platform) -> Result<Self, Fault> {
        let start = |program| {
            Command::new(program).arg("cart-worker").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        };
        let started = std::env::current_exe().and_then(start);
        let mut child = started
            .map_err(|cause| Fault::new(format_args!("cannot start a process for the cart: {cause}")))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");

        // Both pipes have threads, so that the window never waits on the child.
        let (requests, unsent) = channel::<Vec<u8>>();
        std::thread::spawn(move || unsent.iter().try_for_each(|request| input.write_all(&request)));
        let ((heard, reports), ctx) = (channel(), ctx.clone());
        std::thread::spawn(move || {
            let messages = BufReader::new(output).split(0).map_while(Result::ok).map_while(decode);
            let crash = Report::Failed(Fault::new("the cart's process has ended"));
            messages
                .chain([crash])
                .try_for_each(|report| heard.send(report).map(|()| ctx.request_repaint()).ok())
        });
        Ok(Self { child, requests, reports })
    }

    /// If the child has gone, its last report says so.
    pub(in crate::cart) fn send(&self, request: &Request) {
        self.requests.send(encode(request)).unwrap_or_default();
    }

    pub(in crate::cart) fn receive(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}
