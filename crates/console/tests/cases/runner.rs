//! Plays the cases that `README.md` describes. The browser's test build includes this file too.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use carom_console::{Console, Host, Project, Reply};
use carom_core::cart::worker::{Fault, Source};

pub(crate) const BIT8: &str = include_str!("bit8.md");
pub(crate) const EXTRAS: &str = include_str!("extras.md");
pub(crate) const SANDBOX: &str = include_str!("sandbox.md");

type Sections<'a> = BTreeMap<&'a str, &'a str>;

/// Each case's name, and what went wrong in it.
pub(crate) fn run_all(cases: &str) -> Vec<(&str, Result<(), String>)> {
    blocks(cases).map(|(name, case)| (name, run(&case))).collect()
}

/// The fixture with `files` added or replaced.
pub(crate) fn cart(files: &Sections) -> BTreeMap<String, Vec<u8>> {
    let (_, mut sections) = blocks(include_str!("README.md")).next().expect("there is a fixture");
    sections.extend(files);
    let contents = |name: &str, text: &str| match name {
        "main.b8" => [sections["prelude"], text].concat().into_bytes(),
        _ if name.ends_with(".png") => paint(text),
        _ => text.into(),
    };
    sections.iter().map(|(&name, text)| (name.to_owned(), contents(name, text))).collect()
}

fn blocks(markdown: &str) -> impl Iterator<Item = (&str, Sections<'_>)> {
    markdown.split("\n## ").skip(1).map(|case| {
        let block = case.split("```").nth(1).expect("a case has a block");
        let sections = block.split("=== ").filter_map(|section| section.split_once('\n')).skip(1);
        (case.lines().next().unwrap_or_default(), sections.collect())
    })
}

fn paint(recipe: &str) -> Vec<u8> {
    let (mut width, mut height, mut pixels) = (0, 0, Vec::new());
    for line in recipe.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let number = |index: usize| words[index].parse::<usize>().unwrap();
        if words[0] == "size" {
            (width, height) = (number(1), number(2));
            pixels = vec![[0; 4]; width * height];
        } else {
            let color = u32::from_str_radix(words[5], 16).unwrap().to_be_bytes();
            (0..number(4))
                .for_each(|row| pixels[(number(2) + row) * width + number(1)..][..number(3)].fill(color));
        }
    }
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    png
}

#[derive(Default)]
struct Run {
    host: Option<Host>,
    fault: Option<Fault>,
    log: VecDeque<String>,
}

fn run(case: &Sections) -> Result<(), String> {
    let mut run = Run::default();
    match Project::open(Source::Files(cart(case))).and_then(|project| Console::new(project, 0, None)) {
        Ok(mut console) => (run.fault, run.host) = (console.start().err(), Some(Host::new(console))),
        Err(fault) => run.fault = Some(fault),
    }
    let script = case["run"];
    for line in script.lines() {
        run.follow(line)
            .map_err(|found| format!("expected `{line}`, found {found}; fault: {:?}", run.fault))?;
    }
    run.collect_log();
    match (run.fault.filter(|_| !script.contains("error ")), run.log.front()) {
        (None, None) => Ok(()),
        (fault, unread) => Err(format!("fault {fault:?}, unread log {unread:?}")),
    }
}

impl Run {
    fn follow(&mut self, line: &str) -> Result<(), String> {
        self.collect_log();
        let (verb, rest) = line.split_once(' ').ok_or("no such line")?;
        let words: Vec<_> = rest.split(' ').collect();
        let number = |index: usize| words[index].parse::<usize>().unwrap();
        let console = self.host.as_ref().map(|host| &host.console).ok_or("no console");
        let found = match verb {
            "step" => {
                return (0..number(0))
                    .try_for_each(|_| self.step(words[1], words.get(2).unwrap_or(&"33333333")));
            }
            "error" if self.fault.as_ref().is_some_and(|fault| fault.to_string().contains(rest)) => {
                return Ok(());
            }
            "log" => self.log.pop_front().ok_or("nothing")?,
            "node" => console?
                .node_position(words[0])
                .map(|[x, y]| format!("{} {x} {y}", words[0]))
                .ok_or("no node")?,
            "pixel" => {
                format!("{} {} {}", words[0], words[1], console?.view().pixels.0[number(1)][number(0)])
            }
            "count" => {
                let screen = console?.view().pixels;
                let count =
                    screen.0.as_flattened().iter().filter(|&&color| usize::from(color) == number(0)).count();
                format!("{} {count}", words[0])
            }
            _ => "otherwise".to_owned(),
        };
        if found == rest { Ok(()) } else { Err(found) }
    }

    fn step(&mut self, buttons: &str, nanoseconds: &str) -> Result<(), String> {
        let host = self.host.as_mut().filter(|_| self.fault.is_none()).ok_or("a cart that has failed")?;
        let buttons: Vec<_> = buttons.split(',').filter(|&name| name != "-").collect();
        let command = format!(r#"{{"type":"step","buttons":{buttons:?},"elapsed_ns":{nanoseconds}}}"#);
        match host.answer(command.as_bytes(), Duration::ZERO) {
            Reply::Frame { .. } => {}
            Reply::Failed(fault) => self.fault = Some(fault),
            other => return Err(other.to_string()),
        }
        Ok(())
    }

    fn collect_log(&mut self) {
        if let Some(host) = &mut self.host {
            self.log.extend(host.console.take_printed().lines().map(str::to_owned));
        }
    }
}
