//! Puts one source of settings over another: flags over a file, and that over a preset.

use std::mem::take;

use super::fields::{Engines, Settings};
use super::values::Varied;
use crate::error::Result;
use crate::store::grid::{Axis, ENGINE, MACHINE, WARM};
use crate::words::quoted;

impl Settings {
    /// Sets what the flag `--NAME VALUE` of `leiserchess sweep` sets, in place of an earlier value.
    /// `vary` adds an axis, and `engine` adds the engines between its commas.
    ///
    /// # Errors
    /// If the name is unknown or the value is wrong. Nothing changes then.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&mut Self> {
        match &*name.trim().to_ascii_lowercase() {
            ENGINE => self.engine.0.extend(Engines::from_list(value).0),
            name => *self = Self::from_flags([&*format!("--{name}={value}")])?.over(take(self)),
        }
        Ok(self)
    }

    /// Sets one of the engine's protocol options for every sample, as `--set NAME=VALUE` does.
    ///
    /// # Errors
    /// If the engine refuses it, or if it is one that the sweep varies. Nothing changes then.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<&mut Self> {
        self.set("set", &format!("{name}={value}"))
    }

    /// These settings, with their gaps filled from `base`.
    #[must_use]
    pub fn over(self, base: Self) -> Self {
        let (top, mut base) = (self.gathered(), base.gathered());
        for axis in &top.axes {
            base.unset(&axis.name);
            base.axes.retain(|other| other.name != axis.name);
        }
        if top.size.is_some() || !top.depth.is_empty() {
            (base.size, base.depth) = (None, Vec::new());
        }
        base.options.retain(|(name, _)| top.option(name).is_none());
        Self {
            preset: top.preset.or(base.preset),
            shard: top.shard.or(base.shard),
            positions: top.positions.or(base.positions),
            depth: or(top.depth, base.depth),
            size: top.size.or(base.size),
            workers: or(top.workers, base.workers),
            tables: or(top.tables, base.tables),
            scheduler: or(top.scheduler, base.scheduler),
            pin: or(top.pin, base.pin),
            engine: Engines(or(top.engine.0, base.engine.0)),
            precision: top.precision.or(base.precision),
            budget: top.budget.or(base.budget),
            warm: top.warm.or(base.warm),
            repeats: top.repeats.or(base.repeats),
            warmup: top.warmup.or(base.warmup),
            seed: top.seed.or(base.seed),
            cores: top.cores.or(base.cores),
            simulate: top.simulate.or(base.simulate),
            options: [base.options, top.options].concat(),
            axes: [base.axes, top.axes].concat(),
            warnings: [base.warnings, top.warnings].concat(),
            ..Self::default()
        }
        .gathered()
    }

    /// Moves all that sets or varies an option into `options` and `axes`, with one entry for each
    /// name. It warns of each value that another replaces.
    pub(super) fn gathered(mut self) -> Self {
        let mut machine = self.machine.take().unwrap_or_default();
        let machines =
            (machine.len() > 1).then(|| Axis { name: MACHINE.into(), levels: take(&mut machine) });
        let named = [
            (MACHINE, machine.pop()),
            ("rules", self.rules.take()),
            ("profile", self.profile.take()),
            ("hash", self.hash.take()),
        ];
        let named = named.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        for (name, value) in named.chain(take(&mut self.options)) {
            let earlier = self.options.extract_if(.., |(other, _)| *other == name).next();
            self.warnings.extend(earlier.and_then(|(_, it)| given_twice(&name, &it, &value)));
            self.options.push((name, value));
        }
        for varied in take(&mut self.vary).into_iter().flatten().chain(machines.map(Varied::Axis)) {
            match varied {
                Varied::Axis(axis) => self.add_axis(axis),
                Varied::Depths(list) => self.depth = vec![list],
                Varied::Workers(list) => self.workers = vec![list],
                Varied::Tables(list) => self.tables = vec![list],
            }
        }
        for Axis { name, .. } in self.axes.clone() {
            if self.unset(&name) {
                self.warnings.push(format!("`{name}` is varied, so its own setting has no effect"));
            }
        }
        self
    }

    fn add_axis(&mut self, axis: Axis) {
        if let Some(earlier) = self.axes.extract_if(.., |other| other.name == axis.name).next() {
            let [old, new] = [&earlier, &axis].map(|it| it.levels.join(","));
            self.warnings.extend(given_twice(&format!("vary {}", axis.name), &old, &new));
        }
        self.axes.push(axis);
    }

    /// Removes the setting or option that an axis takes the place of, and tells whether it was set.
    fn unset(&mut self, name: &str) -> bool {
        match name {
            "scheduler" => !take(&mut self.scheduler).is_empty(),
            "pin" => !take(&mut self.pin).is_empty(),
            WARM => self.warm.take().is_some(),
            _ => self.options.extract_if(.., |(other, _)| other == name).count() > 0,
        }
    }

    pub(super) fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|(given, _)| given == name).map(|(_, value)| &**value)
    }
}

fn or<T>(list: Vec<T>, default: Vec<T>) -> Vec<T> {
    if list.is_empty() { default } else { list }
}

/// A warning, if the second value differs from the first.
pub(super) fn given_twice(name: &str, first: &str, second: &str) -> Option<String> {
    let [old, new] = [first, second].map(quoted);
    (first != second).then(|| format!("`{name}` is given twice; {new} replaces {old}"))
}
