//! Figures for the operator, in Prometheus's text format.

use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Default)]
pub(crate) struct Counter(AtomicU64);

impl Counter {
    pub(crate) fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub(crate) struct Metrics {
    pub(crate) rounds: Counter,
    pub(crate) room_panics: Counter,
    pub(crate) received_bytes: Counter,
    pub(crate) sent_bytes: Counter,
    pub(crate) refused: Counter,
    pub(crate) slow_readers: Counter,
    pub(crate) runs_accepted: Counter,
    pub(crate) runs_refused: Counter,
}

impl Metrics {
    pub(crate) fn render(&self, connections: usize, rooms: usize) -> String {
        let gauges = [("connections", "Open sockets.", connections), ("rooms", "Open rooms.", rooms)];
        let counters = [
            ("rounds_total", "Rounds started.", &self.rounds),
            ("room_panics_total", "Rooms ended by a panic.", &self.room_panics),
            ("received_bytes_total", "Bytes of game messages received.", &self.received_bytes),
            ("sent_bytes_total", "Bytes of game messages sent.", &self.sent_bytes),
            ("refused_total", "Connections and requests turned away.", &self.refused),
            ("slow_readers_total", "Connections dropped for not reading.", &self.slow_readers),
            ("runs_accepted_total", "Ranked runs checked and stored.", &self.runs_accepted),
            ("runs_refused_total", "Ranked runs refused.", &self.runs_refused),
        ];
        let gauges = gauges.map(|(name, help, value)| (name, help, "gauge", value as u64));
        let counters =
            counters.map(|(name, help, count)| (name, help, "counter", count.0.load(Ordering::Relaxed)));
        let render = |(name, help, kind, value)| {
            format!("# HELP carom_{name} {help}\n# TYPE carom_{name} {kind}\ncarom_{name} {value}\n")
        };
        gauges.into_iter().chain(counters).map(render).collect()
    }
}
