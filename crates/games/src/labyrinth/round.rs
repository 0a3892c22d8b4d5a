//! The play in one maze.

use carom_core::{Rng, Score, Seat, TICK_SECONDS, TICKS_PER_SECOND, Tick};
use carom_physics::grid::{Cell, Crowd, Member, cell_at, centre};
use glam::Vec2;

use super::council::Council;
use super::fireball::{Fireball, Struck};
use super::guard::{Deed, Guard, Surroundings};
use super::health::Health;
use super::hunter::Hunter;
use super::maze::{Maze, Tile};
use super::terrain::Terrain;
use super::tuning::*;
use super::walker::outlook;
use super::*;

/// How many cells are searched for somewhere to put a hunter whose start is taken.
const START_SURVEY: usize = 200;
/// Where in a cell a character may be put. The four corners hold four at once.
const STANDING_ROOM: [Vec2; 5] = [
    Vec2::ZERO,
    Vec2::new(-0.25, -0.25),
    Vec2::new(0.25, 0.25),
    Vec2::new(0.25, -0.25),
    Vec2::new(-0.25, 0.25),
];

#[derive(Clone, Debug)]
pub(super) struct Round {
    pub(super) settings: Arc<Settings>,
    pub(super) rivals: bool,
    pub(super) terrain: Terrain,
    /// The hunters by seat, and then the guards.
    pub(super) crowd: Crowd,
    pub(super) hunters: Vec<Hunter>,
    pub(super) guards: Vec<Guard>,
    pub(super) fireballs: Vec<Fireball>,
    pub(super) scores: Vec<Score>,
    pub(super) events: Vec<Event>,
    pub(super) closing: Option<Closing>,
    pub(super) now: Tick,
    pub(super) rng: Rng,
    pub(super) council: Council,
    starts: Vec<Cell>,
    thrown: u32,
}

impl Round {
    /// `inputs` are the players' as they now stand, one a seat.
    pub(super) fn new(
        maze: &Maze,
        settings: Arc<Settings>,
        rivals: bool,
        inputs: &[Input],
        mut rng: Rng,
    ) -> Self {
        let terrain = maze.terrain.clone();
        let council = Council::new(&terrain, &maze.guards);
        let mut crowd = Crowd::new(BODY_RADIUS);
        let (starts, positions) = starts(maze, inputs.len());
        positions.into_iter().for_each(|position| _ = crowd.join(position));
        let hunters = starts.iter().zip(inputs);
        let hunters =
            hunters.map(|(&start, &input)| Hunter::new(&settings, outlook(&terrain, start), input)).collect();
        let guards = maze.guards.iter().map(|&cell| {
            let stance = council.first_stance(terrain.distance(cell));
            Guard::new(crowd.join(centre(cell)), centre(cell), stance, &settings, &mut rng)
        });
        let mut round = Self {
            guards: guards.collect(),
            settings,
            rivals,
            terrain,
            crowd,
            hunters,
            fireballs: Vec::new(),
            scores: vec![0; inputs.len()],
            events: Vec::new(),
            closing: None,
            now: 0,
            rng,
            council,
            starts,
            thrown: 0,
        };
        round.update_potentials();
        round
    }

    pub(super) fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.now += 1;
        self.hunters.iter_mut().zip(inputs).for_each(|(hunter, &input)| hunter.listen(input));
        if self.closing.is_some() {
            return;
        }
        self.move_hunters();
        self.hold_council();
        self.move_guards();
        self.fly_fireballs();
        self.recover();
        self.judge();
    }

    fn move_hunters(&mut self) {
        for member in 0..self.hunters.len() as Member {
            let hunter = &mut self.hunters[member as usize];
            if !hunter.health.is_alive() {
                continue;
            }
            let (throws, velocity) = (hunter.act(), hunter.velocity);
            self.walk(member, velocity);
            self.take_kit(member);
            if throws {
                self.throw_as_hunter(member);
            }
        }
    }

    /// Moves a character for a tick. A teleporter whose other end is full is as good as a wall.
    fn walk(&mut self, who: Member, velocity: Vec2) {
        if velocity == Vec2::ZERO {
            return;
        }
        let from = self.crowd.position(who);
        let to = self.crowd.slide(who, velocity * TICK_SECONDS, |cell| self.terrain.is_solid(cell));
        if cell_at(to) == cell_at(from) || self.terrain.tile(cell_at(to)) != Tile::Teleporter {
            self.crowd.place(who, to);
        } else if let Some(to) = self.standing_room(who, self.terrain.landing(cell_at(to))) {
            self.crowd.place(who, to);
            self.events.push(Event::Teleported { who, from, to });
        }
    }

    fn standing_room(&self, who: Member, cell: Cell) -> Option<Vec2> {
        STANDING_ROOM.iter().map(|&offset| centre(cell) + offset).find(|&spot| self.crowd.has_room(who, spot))
    }

    fn take_kit(&mut self, who: Member) {
        let (at, health) = (self.crowd.position(who), &mut self.hunters[who as usize].health);
        if self.terrain.tile(cell_at(at)) == Tile::Kit && health.fraction() < 1.0 {
            health.heal(KIT_HEALTH);
            self.terrain.clear(cell_at(at));
            self.events.push(Event::Healed { who, at });
        }
    }

    fn throw_as_hunter(&mut self, who: Member) {
        let (hunter, at) = (&self.hunters[who as usize], self.crowd.position(who));
        let direction = hunter.health.stray(hunter.facing(), &mut self.rng);
        let pitch = Vec2::from_angle(hunter.input.pitch());
        self.throw(who, (direction * pitch.x).extend(pitch.y) * HUNTER_FIREBALL_SPEED);
        let first_guard = self.hunters.len();
        self.crowd.visit_near(at, HEARING_RANGE, who, |member, _| {
            if let Some(index) = (member as usize).checked_sub(first_guard) {
                self.guards[index].alert(at);
            }
        });
    }

    /// It starts at the thrower's centre, so it can never start beyond a wall.
    fn throw(&mut self, who: Member, velocity: glam::Vec3) {
        let at = self.crowd.position(who);
        self.thrown += 1;
        let position = at.extend(EYE_HEIGHT);
        self.fireballs.push(Fireball { id: self.thrown, thrower: who, origin: at, position, velocity });
        self.events.push(Event::Threw { who, at });
    }

    fn update_potentials(&mut self) {
        for guard in &mut self.guards {
            guard.distance = self.terrain.distance(cell_at(self.crowd.position(guard.member)));
        }
        self.council.update_potentials(&mut self.guards, self.settings.noise, self.now, &mut self.rng);
    }

    fn hold_council(&mut self) {
        self.update_potentials();
        if let Some(index) = self.council.next_to_switch(&self.guards, &self.settings, self.now) {
            let guard = &mut self.guards[index];
            guard.switch_stance();
            let (who, stance) = (guard.member, guard.stance);
            self.events.push(Event::Switched { who, at: self.crowd.position(who), stance });
        }
    }

    fn move_guards(&mut self) {
        for index in 0..self.guards.len() {
            let Self { terrain, crowd, hunters, guards, .. } = self;
            let guard = &mut guards[index];
            if !guard.is_alive() {
                continue;
            }
            let around = Surroundings { terrain, crowd, hunters, home: self.council.home, now: self.now };
            let (deed, who, velocity) = (guard.think(&around, &mut self.rng), guard.member, guard.velocity);
            match deed {
                Some(Deed::Spot) => {
                    self.events.push(Event::Spotted { by: who, at: self.crowd.position(who) })
                }
                Some(Deed::Throw(direction)) => self.throw(who, direction.extend(0.0) * GUARD_FIREBALL_SPEED),
                Some(Deed::Batter(cell)) => self.strike(cell),
                None => {}
            }
            self.walk(who, velocity);
        }
    }

    fn strike(&mut self, cell: Cell) {
        if self.terrain.tile(cell) == Tile::Cracked {
            let falls = self.terrain.strike(cell);
            self.events.push(if falls { Event::Crumbled { cell } } else { Event::Battered { cell } });
        }
    }

    /// A fireball is gone on the tick that it bursts, so it hurts once.
    fn fly_fireballs(&mut self) {
        let mut fireballs = std::mem::take(&mut self.fireballs);
        fireballs.retain_mut(|fireball| {
            let Some(struck) = fireball.fly(&self.terrain, &self.crowd) else { return true };
            self.events.push(Event::Burst { by: fireball.thrower, at: fireball.position });
            match struck {
                Struck::Character(victim) => self.hit(victim, fireball),
                Struck::Cell(cell) => self.strike(cell),
                Struck::FloorOrCeiling => {}
            }
            false
        });
        self.fireballs = fireballs;
    }

    pub(super) fn hit(&mut self, who: Member, fireball: &Fireball) {
        let (by, at) = (fireball.thrower, self.crowd.position(who));
        let by_hunter = (by as usize) < self.hunters.len();
        let health: &mut Health = match (who as usize).checked_sub(self.hunters.len()) {
            Some(_) if !by_hunter => return,
            Some(index) => {
                self.guards[index].alert(fireball.origin);
                &mut self.guards[index].health
            }
            None if by_hunter && (!self.rivals || self.hunters[who as usize].truce > 0) => return,
            None => &mut self.hunters[who as usize].health,
        };
        health.hurt(DAMAGE);
        self.events.push(Event::Hurt { who, by, at, from: fireball.origin });
        if !health.is_alive() {
            self.crowd.leave(who);
            self.events.push(Event::Fell { who, by, at });
            if by_hunter {
                self.scores[by as usize] += KILL_POINTS;
            }
        }
    }

    fn recover(&mut self) {
        self.guards.iter_mut().for_each(|guard| guard.health.tick());
        for seat in 0..self.hunters.len() {
            self.hunters[seat].health.tick();
            if self.ticks_until_return(seat) == Some(0) {
                self.bring_back(seat as Member);
            }
        }
    }

    fn ticks_until_return(&self, seat: usize) -> Option<Tick> {
        let health = &self.hunters[seat].health;
        let will_return = !health.is_alive() && self.settings.respawn > 0.0 && self.has_survivor();
        will_return.then(|| seconds(self.settings.respawn).saturating_sub(health.unhurt()))
    }

    fn has_survivor(&self) -> bool {
        self.hunters.iter().any(|hunter| hunter.health.is_alive())
    }

    fn bring_back(&mut self, who: Member) {
        let start = self.starts[who as usize];
        if let Some(at) = self.standing_room(who, start) {
            let hunter = &mut self.hunters[who as usize];
            *hunter = Hunter::new(&self.settings, outlook(&self.terrain, start), hunter.input);
            self.crowd.enter(who, at);
            self.events.push(Event::Returned { who, at });
        }
    }

    fn judge(&mut self) {
        let mut finders = Vec::new();
        for (seat, hunter) in (0..).zip(&self.hunters) {
            let at = self.crowd.position(seat);
            if hunter.health.is_alive() && self.terrain.tile(cell_at(at)) == Tile::Treasure {
                finders.push(seat as Seat);
                self.events.push(Event::Found { who: seat, at });
            }
        }
        if finders.is_empty() && self.has_survivor() {
            return;
        }
        let reward = TREASURE_POINTS + Score::from(BONUS_TIME.saturating_sub(self.now) / TICKS_A_BONUS_POINT);
        self.winners(&finders).into_iter().for_each(|seat| self.scores[usize::from(seat)] += reward);
        self.fireballs.clear();
        self.closing = Some(Closing { since: self.now, finders });
    }

    /// Allies win together.
    pub(super) fn winners(&self, finders: &[Seat]) -> Vec<Seat> {
        if self.rivals || finders.is_empty() {
            finders.to_vec()
        } else {
            (0..self.hunters.len() as Seat).collect()
        }
    }

    pub(super) fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.write(&(self.now, &self.rng, &self.scores, &self.closing, self.thrown, &self.council));
        hasher.write(&(
            self.crowd.positions(),
            &self.hunters,
            &self.guards,
            &self.fireballs,
            &self.terrain.wear,
        ));
    }

    pub(super) fn view(&self) -> View {
        let fireball =
            |ball: &Fireball| FireballView { id: ball.id, thrower: ball.thrower, position: ball.position };
        let scar = |(&cell, &hits): (&Cell, &u8)| Scar { cell, hits_left: CRACKED_WALL_HITS - hits };
        View {
            clock: self.now,
            closing: self.closing.clone(),
            hunters: (0..self.hunters.len()).map(|seat| self.hunter_view(seat)).collect(),
            guards: self.guards.iter().map(|guard| guard.view(self.crowd.position(guard.member))).collect(),
            fireballs: self.fireballs.iter().map(fireball).collect(),
            scars: self.terrain.wear.iter().map(scar).collect(),
        }
    }

    fn hunter_view(&self, seat: usize) -> HunterView {
        let (hunter, Vec2 { x, y }) = (&self.hunters[seat], self.crowd.position(seat as Member));
        HunterView {
            id: seat as u32,
            x,
            y,
            health: hunter.health.shown(),
            facing: hunter.facing(),
            bearing: Vec2::from_angle(hunter.bearing),
            pitch: hunter.input.pitch(),
            spread: hunter.health.spread(),
            reload: hunter.reload as f32 / HUNTER_RELOAD as f32,
            shielded: self.rivals && hunter.truce > 0,
            returns_in: self.ticks_until_return(seat).map(|ticks| ticks.div_ceil(TICKS_PER_SECOND)),
            score: self.scores[seat],
        }
    }
}

/// A start for each seat, and where in it to stand: the marked ones, then the free cells nearest
/// to the first. If there are too few, all stand in the corners of the first.
fn starts(maze: &Maze, seats: usize) -> (Vec<Cell>, Vec<Vec2>) {
    let first = maze.starts[0];
    let survey = maze.terrain.survey(first, START_SURVEY, |_| false);
    let is_free = |cell: &Cell| {
        maze.terrain.tile(*cell) == Tile::Floor && !maze.starts.contains(cell) && !maze.guards.contains(cell)
    };
    let cells: Vec<_> =
        maze.starts.iter().copied().chain(survey.cells().filter(is_free)).take(seats).collect();
    if cells.len() < seats {
        return (
            vec![first; seats],
            STANDING_ROOM[1..=seats].iter().map(|&corner| centre(first) + corner).collect(),
        );
    }
    let positions = cells.iter().map(|&cell| centre(cell)).collect();
    (cells, positions)
}
