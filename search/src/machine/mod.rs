//! What the workers run on: real threads, or simulated cores. They see either through a `Host`.

pub mod calibration;
pub(crate) mod description;
pub(crate) mod host;
pub(crate) mod simulator;
pub(crate) mod threads;
