use std::sync::mpsc::{Receiver, channel};

use carom_core::cart::worker::{Fault, Report, Request, decode, encode};
use egui::Context;
use wasm_bindgen::prelude::*;

use crate::platform::{CartWorker, Platform};

pub(in crate::cart) struct Worker {
    worker: CartWorker,
    reports: Receiver<Report>,
    _listener: Closure<dyn Fn(JsValue)>,
}

impl Worker {
    pub(in crate::cart) fn spawn(ctx: &Context, platform: &Platform) -> Result<Self, Fault> {
        let ((heard, reports), ctx) = (channel(), ctx.clone());
        // The page passes on the bytes of a report, or the words of a failure.
        let listener = Closure::new(move |message: JsValue| {
            let report = match message.as_string() {
                Some(cause) => Some(Report::Failed(Fault::new(format_args!(
                    "the cart cannot run in this browser: {cause}"
                )))),
                None => decode(js_sys::Uint8Array::new(&message).to_vec()),
            };
            report.into_iter().for_each(|report| heard.send(report).unwrap_or_default());
            ctx.request_repaint();
        });
        let worker = platform.start_cart(listener.as_ref()).map_err(Fault::new)?;
        Ok(Self { worker, reports, _listener: listener })
    }

    pub(in crate::cart) fn send(&self, request: &Request) {
        self.worker.post_message(encode(request));
    }

    pub(in crate::cart) fn receive(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
