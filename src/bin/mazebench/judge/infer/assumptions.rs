//! What an outline assumes, in words.

use mazebench::formats::{Cases, Field};

use crate::judge::{Alphabet, FLOOR, Judge, Presence, SymbolUse};

const MOST_LISTED: usize = 12;

impl Alphabet {
    /// A line for each thing that its inputs are made to keep.
    pub fn assumptions(&self, Judge { input, constraints, .. }: &Judge) -> Vec<String> {
        let mut lines = Vec::new();
        let mut say = |holds: bool, line: String| lines.extend(holds.then_some(line));
        let (header, footer) = (input.header.to_string(), input.footer.to_string());
        let (header, footer) = (header.trim(), footer.trim());
        say(!header.is_empty(), format!("above each grid: {header:?}"));
        say(!footer.is_empty(), format!("below each grid: {footer:?}"));
        say(
            !self.unexplained.is_empty(),
            "the numbers there that are no size or end never change".to_owned(),
        );
        say(
            input.has(Field::StartRow),
            format!("ends count from {}, and are not on a wall", input.count_from),
        );
        say(input.cases == Cases::Counted, "the number of cases comes first".to_owned());
        say(!input.terminator.is_empty(), format!("cases go on until {:?}", input.terminator));
        say(
            input.cases == Cases::Many && input.terminator.is_empty(),
            "cases go on to the end".to_owned(),
        );
        say(constraints.square, "every grid is square".to_owned());
        input.size.inspect(|size| say(true, format!("every grid is {}", size.0)));

        let floor = self.text_of(FLOOR);
        say(
            true,
            match self.wall.map(|wall| self.text_of(wall)) {
                Some(wall) => {
                    format!("{floor:?} and {wall:?} are floor and wall, tried both ways round")
                }
                None => format!("{floor:?} fills the grid, and nothing is a wall"),
            },
        );
        for (rule, symbols) in [
            ("exactly once in each case", self.listed(Presence::Once)),
            (
                "scattered, at rates around the sample's",
                listed(self.scattered().map(|(_, entry)| entry)),
            ),
            ("at least once in each case", self.listed(Presence::Always)),
        ] {
            say(!symbols.is_empty(), format!("{rule}: {symbols}"));
        }
        self.frame.inspect(|&frame| say(true, format!("a frame of {:?}", self.text_of(frame))));
        say(self.open_corners, format!("the top left and the bottom right are {floor:?}"));
        say(constraints.solvable, "a path joins the two ends".to_owned());
        lines
    }

    /// The symbols that come so often, in quotes.
    pub fn listed(&self, presence: Presence) -> String {
        listed(self.entries.iter().filter(|entry| entry.presence == presence))
    }
}

fn listed<'a>(entries: impl Iterator<Item = &'a SymbolUse>) -> String {
    let mut texts: Vec<String> = entries.map(|entry| format!("{:?}", entry.text)).collect();
    if texts.len() > MOST_LISTED {
        let more = texts.split_off(MOST_LISTED).len();
        texts.push(format!("and {more} more"));
    }
    texts.join(", ")
}
