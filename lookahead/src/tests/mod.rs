//! The crate, through its public interface.

mod folders;
mod game;
mod reference;
mod searches;
mod studies;

use serde_json::Value;

use crate::Study;

fn found(study: &impl Study) -> Value {
    serde_json::from_str(&study.run().unwrap().to_json()).unwrap()
}

fn rows<'a>(results: &'a Value, table: &str) -> &'a [Value] {
    results[table].as_array().unwrap()
}
