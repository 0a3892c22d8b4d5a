//! The socket, the page's own address and the clipboard, on each platform.

#[cfg(target_arch = "wasm32")]
pub(super) use browser::{Socket, copy_link, page_address};
#[cfg(not(target_arch = "wasm32"))]
pub(super) use desktop::{Socket, copy_link, page_address};

#[cfg(not(target_arch = "wasm32"))]
mod desktop {
    pub(crate) use carom_server::Socket;

    pub(crate) fn page_address() -> Option<carom_net::ServerAddress> {
        None
    }

    /// Says whether the link is now on the clipboard.
    pub(crate) fn copy_link(ctx: &egui::Context, link: &str) -> bool {
        ctx.copy_text(link.to_owned());
        true
    }
}

#[cfg(target_arch = "wasm32")]
mod browser {
    use std::cell::RefCell;
    use std::collections::VecDeque;
    use std::rc::Rc;

    use carom_net::{Received, Seconds, ServerAddress, Wire};
    use js_sys::Uint8Array;
    use wasm_bindgen::prelude::*;
    use web_sys::{BinaryType, Event, MessageEvent, WebSocket};

    /// A browser never tells a page why a connection failed.
    const CLOSED: &str = "it is not running, or does not allow this site";

    pub(crate) fn page_address() -> Option<ServerAddress> {
        web_sys::window()?.location().href().ok()?.parse().ok()
    }

    /// Says whether the link is now on the clipboard.
    pub(crate) fn copy_link(ctx: &egui::Context, link: &str) -> bool {
        // A page on plain http has no clipboard, so the player is shown the link to copy.
        let insecure = web_sys::window().filter(|window| !window.is_secure_context());
        match &insecure {
            Some(window) => drop(window.prompt_with_message_and_default("Copy this link", link)),
            None => ctx.copy_text(link.to_owned()),
        }
        insecure.is_none()
    }

    pub(crate) struct Socket {
        url: String,
        wake: Rc<dyn Fn()>,
        queues: Rc<RefCell<Queues>>,
        connection: Option<Connection>,
    }

    #[derive(Default)]
    struct Queues {
        received: VecDeque<Received>,
        /// What was sent before the connection opened.
        unsent: Vec<Vec<u8>>,
    }

    struct Connection {
        socket: WebSocket,
        listener: Closure<dyn Fn(Event)>,
    }

    impl Connection {
        fn listen(&self, is_listening: bool) {
            let listener = is_listening.then(|| self.listener.as_ref().unchecked_ref());
            self.socket.set_onopen(listener);
            self.socket.set_onmessage(listener);
            self.socket.set_onclose(listener);
        }
    }

    impl Drop for Connection {
        fn drop(&mut self) {
            self.listen(false);
            drop(self.socket.close());
        }
    }

    impl Queues {
        fn flush(&mut self, socket: &WebSocket) {
            // A socket that fails to send goes on to report that it has closed.
            if socket.ready_state() == WebSocket::OPEN {
                self.unsent.drain(..).for_each(|bytes| drop(socket.send_with_u8_array(&bytes)));
            }
        }

        fn take_event(&mut self, event: &Event, socket: &WebSocket) {
            match event.dyn_ref::<MessageEvent>() {
                Some(message) => {
                    self.received.push_back(Received::Message(Uint8Array::new(&message.data()).to_vec()))
                }
                None if event.type_() == "open" => self.flush(socket),
                None => self.received.push_back(Received::Closed(CLOSED.to_owned())),
            }
        }
    }

    impl Socket {
        pub(crate) fn new(url: String, wake: impl Fn() + 'static) -> Self {
            Self { url, wake: Rc::new(wake), queues: Rc::default(), connection: None }
        }
    }

    impl Wire for Socket {
        fn dial(&mut self, _now: Seconds) {
            (self.connection, self.queues) = (None, Rc::default());
            let Ok(socket) = WebSocket::new(&self.url) else {
                let cause = "a page on https can use only a server on https".to_owned();
                return self.queues.borrow_mut().received.push_back(Received::Closed(cause));
            };
            socket.set_binary_type(BinaryType::Arraybuffer);
            let (queues, wake, source) = (self.queues.clone(), self.wake.clone(), socket.clone());
            let listener = Closure::new(move |event: Event| {
                queues.borrow_mut().take_event(&event, &source);
                wake();
            });
            self.connection.insert(Connection { socket, listener }).listen(true);
        }

        fn send(&mut self, _now: Seconds, bytes: Vec<u8>) {
            if let Some(connection) = &self.connection {
                let mut queues = self.queues.borrow_mut();
                queues.unsent.push(bytes);
                queues.flush(&connection.socket);
            }
        }

        fn receive(&mut self, _now: Seconds) -> Option<Received> {
            self.queues.borrow_mut().received.pop_front()
        }
    }
}
