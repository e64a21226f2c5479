//! Enums whose variants a user picks by word.

/// Implemented by [`choice!`].
pub(crate) trait Choice: Copy + 'static {
    const WORDS: &[&str];
    /// In the order of the words.
    const VARIANTS: &[Self];
}

/// Declares an enum with a word for each variant: `choice! { enum Leaf { Mean = "mean", Median = "median" } }`.
macro_rules! choice {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq)]
        $vis enum $name {
            $($(#[$doc])* $variant),+
        }

        impl $crate::choice::Choice for $name {
            const WORDS: &[&str] = &[$($word),+];
            const VARIANTS: &[Self] = &[$(Self::$variant),+];
        }
    };
}
pub(crate) use choice;
