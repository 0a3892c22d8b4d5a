/// Declares a settings struct together with its [`Spec`](crate::settings::Spec)s.
///
/// A field is a `switch`, an `integer`, a `number` or a `choice` among the
/// [`Choice`](crate::settings::Choice)s of a slice. Its one-line doc comment is the help text.
///
/// ```
/// carom_core::settings! {
///     pub struct Settings {
///         /// Pull towards the floor.
///         gravity: f32 = number(9.8, 0.0..=30.0, "m/s²"),
///         /// Balls at the start.
///         count: u32 = integer(10, 1..=100, ""),
///         /// Whether the edges bounce.
///         walls: bool = switch(true),
///     }
/// }
/// ```
#[macro_export]
macro_rules! settings {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $(#[doc = $help:literal] $key:ident: $type:ty = $kind:ident($default:literal $(, $limit:expr)*),)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, ::serde::Serialize, ::serde::Deserialize)]
        $visibility struct $name {
            $(#[doc = $help] pub $key: $type,)*
        }

        impl $crate::settings::Settings for $name {
            fn specs() -> Vec<$crate::settings::Spec> {
                vec![$($crate::settings::Spec {
                    key: stringify!($key),
                    help: $help.trim(),
                    default: $default.into(),
                    kind: $crate::settings!(@$kind $($limit),*),
                }),*]
            }
        }
    };
    (@switch) => { $crate::settings::Kind::Switch };
    (@integer $range:expr, $unit:expr) => {
        $crate::settings::Kind::Integer { min: *$range.start(), max: *$range.end(), unit: $unit }
    };
    (@number $range:expr, $unit:expr) => {
        $crate::settings::Kind::Number { min: *$range.start(), max: *$range.end(), unit: $unit }
    };
    (@choice $options:expr) => { $crate::settings::Kind::Choice { options: $options } };
}
