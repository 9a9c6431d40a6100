//! The names of help pages.

use crate::dos::far::Text;

/// A page of a help file. [`help_topics!`] declares them.
#[derive(Clone, Copy)]
pub(crate) struct HelpTopic {
    pub(crate) file: &'static str,
    pub(crate) title: Text,
}

/// Declares a program's `Topic` enum, with a test that its help file has a page for each topic.
macro_rules! help_topics {
    ($file:literal: $($name:ident = $title:literal,)+) => {
        /// The help pages that F1 can open.
        #[derive(Clone, Copy)]
        pub(crate) enum Topic {
            $($name,)+
        }

        impl From<Topic> for $crate::ui::HelpTopic {
            fn from(topic: Topic) -> Self {
                let title = match topic {
                    $(Topic::$name => english!($title),)+
                };
                Self { file: $file, title }
            }
        }

        #[test]
        fn every_help_topic_has_a_page() {
            let pages = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $file));
            for title in [$($title),+] {
                assert!(pages.lines().any(|line| line.strip_prefix("# ") == Some(title)), "no page for {title}");
            }
        }
    };
}
