//! Declaring the parameters of a study as flags. Their defaults and checks are the library's.

use std::str::FromStr;

/// Declares a struct of arguments, whose method `study` copies each parameter to the study's field
/// of the same name. A parameter is a switch (`bool`), a value (`u32 as "N"`), or a list between
/// commas or spaces (`Vec<u32>`). Fields after `with` are ordinary ones, and are not copied.
macro_rules! parameters {
    ($args:ident for $study:ident $(with { $($other:tt)* })? {
        $(#[$help:meta] $field:ident: $type:ident $(<$item:ty>)? $(as $value_name:literal)?,)*
    }) => {
        #[derive(clap::Args)]
        #[command(allow_negative_numbers = true, next_help_heading = "Parameters")]
        pub(super) struct $args {
            $($($other)*)?
            $(
                #[$help]
                #[arg(long)]
                $(#[arg(value_name = $value_name, default_value_t = $study::default().$field)])?
                $(
                    #[arg(value_name = "LIST", default_values_t = $study::default().$field)]
                    #[arg(value_delimiter = ',', num_args = 1..)]
                    #[arg(value_parser = super::parameters::trimmed::<$item>)]
                )?
                $field: $type $(<$item>)?,
            )*
        }

        impl $args {
            pub(super) fn study(&self, seed: u64) -> $study {
                let mut study = $study::default();
                $(study.$field.clone_from(&self.$field);)*
                study.seed = seed;
                study
            }
        }
    };
}
pub(super) use parameters;

/// Parses an item of a list, which may be typed with spaces after its commas.
pub(super) fn trimmed<T: FromStr>(text: &str) -> Result<T, T::Err> {
    text.trim().parse()
}
