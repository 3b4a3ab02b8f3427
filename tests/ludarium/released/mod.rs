//! The public Rust API of release 0.1.0. A program written against it must keep compiling, so the
//! lists here are never edited. Each line is checked by the compiler, and none is run.

#![allow(deprecated)]

/// Checks each listed item as a caller would use it:
///
/// | Line | Checks that |
/// |---|---|
/// | `fn`, `async fn` | It takes these arguments, and gives this type |
/// | `const`, `type` | It has, or is, this type |
/// | `struct` | It can be built from just these fields, and they can be read |
/// | `fields` | These fields can be read |
/// | `enum` | Each variant can be built, and a `match` on these is exhaustive |
/// | `impl` | It has these traits |
///
/// `_` stands for a type that a caller has no path to.
macro_rules! released {
    () => {};
    (fn $name:path: ($($argument:ty),*) -> $output:ty; $($rest:tt)*) => {
        const _: fn() = || { let _: $output = $name($(super::any::<$argument>()),*); };
        released! { $($rest)* }
    };
    (async fn $name:path: ($($argument:ty),*) -> $output:ty; $($rest:tt)*) => {
        const _: fn() = || drop(async {
            let _: $output = $name($(super::any::<$argument>()),*).await;
        });
        released! { $($rest)* }
    };
    (const $name:path: $type:ty; $($rest:tt)*) => {
        const _: fn() = || { let _: $type = const { $name }; };
        released! { $($rest)* }
    };
    (type $name:ty = $type:ty; $($rest:tt)*) => {
        const _: fn($name) -> $type = |same| same;
        released! { $($rest)* }
    };
    (struct $($name:ident)::+ $(<$of:ty>)? { $($field:tt: $type:ty),* }; $($rest:tt)*) => {
        #[allow(clippy::init_numbered_fields)]
        const _: fn() = || { let _ = $($name)::+ { $($field: super::any::<$type>()),* }; };
        released! { fields $($name)::+ $(<$of>)? { $($field: $type),* }; $($rest)* }
    };
    (fields $name:ty { $($field:tt: $type:ty),* }; $($rest:tt)*) => {
        const _: fn() = || { $(let _: $type = super::any::<$name>().$field;)* };
        released! { $($rest)* }
    };
    (enum $name:path { $($variant:ident $({ $($field:tt: $type:ty),* })?),* }; $($rest:tt)*) => {
        #[allow(clippy::init_numbered_fields)]
        const _: fn() = || {
            use $name as Enum;
            for value in [$(Enum::$variant { $($($field: super::any::<$type>()),*)? }),*] {
                match value { $(Enum::$variant { .. } => {})* }
            }
        };
        released! { $($rest)* }
    };
    (impl $name:ty: $($trait:path),*; $($rest:tt)*) => {
        const _: fn() = || {
            fn has<T: $($trait +)*>() {}
            has::<$name>();
        };
        released! { $($rest)* }
    };
}

mod analysis;
mod caller;
mod catalogue;
mod formats;
mod others;
mod rules;
mod store;

fn any<T>() -> T {
    unreachable!("the lists are compiled, and never run")
}
