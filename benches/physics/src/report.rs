//! Prints what was measured, as a table or as lines of JSON.

use physics_scenes::Sample;
use serde_json::{Map, json};

pub const HEADING: &str = "case                engine    us/step   ratio  penetration  overlaps  mean speed    jitter  escapes   energy  growth";

pub struct Case {
    pub name: &'static str,
    pub carom: Sample,
    pub peers: Vec<(&'static str, Sample)>,
    /// Carom's time over its time with a tenth of the bodies, if that was run too.
    pub growth: Option<f64>,
}

impl Case {
    pub fn print_json(&self) {
        let times: Map<_, _> =
            self.peers.iter().map(|(peer, sample)| (peer.to_string(), json!(sample.micros))).collect();
        let quality: Map<_, _> =
            self.engines().map(|(engine, sample)| (engine.to_string(), json!(sample.quality))).collect();
        let line = json!({
            "case": self.name,
            "unit": "us/step",
            "carom": self.carom.micros,
            "peers": times,
            "quality": quality,
            "growth": self.growth,
        });
        println!("{line}");
    }

    pub fn print_rows(&self) {
        let mut growth = self.growth.map(|growth| format!("{growth:.1}x"));
        for (engine, Sample { micros, quality }) in self.engines() {
            let ratio = micros / self.carom.micros;
            let energy = quality.energy.map(|energy| format!("{:.2}%", energy * 100.0)).unwrap_or_default();
            println!(
                "{:<19} {engine:<7} {micros:>9.2} {ratio:>6.1}x {:>11.2}% {:>9} {:>11.2e} {:>9.2e} {:>8} {energy:>8} {:>7}",
                self.name,
                quality.penetration * 100.0,
                quality.overlaps,
                quality.speed,
                quality.jitter,
                quality.escapes,
                growth.take().unwrap_or_default(),
            );
        }
    }

    fn engines(&self) -> impl Iterator<Item = (&'static str, &Sample)> {
        [("carom", &self.carom)].into_iter().chain(self.peers.iter().map(|(peer, sample)| (*peer, sample)))
    }
}
