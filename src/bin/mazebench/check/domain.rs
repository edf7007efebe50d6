//! The plan's mazes, made into cases that a problem allows, and drawn in the symbols of its sample.

use mazebench::{
    Error, Maze, Size,
    generators::Ends,
    stress::{Case, Domain},
    support::{Hash, Rng},
};

use crate::judge::{Alphabet, FLOOR, Presence, Problem, Symbol};

/// A symbol is scattered at so many quarters of its rate in the sample.
const QUARTERS: [usize; 7] = [0, 1, 2, 4, 4, 8, 16];

/// We have seldom taken wall for floor, and an inverted maze shuts most of its marks in.
const ONE_INVERTED_IN: usize = 5;

impl Domain for Problem {
    fn repaired(&self, case: &Case) -> Option<Case> {
        Self::repaired(self, case)
    }

    fn variants(&self) -> Vec<Ends> {
        let ends = |look: Look| if look.has_random_ends { Ends::Random } else { Ends::Corners };
        Look::all(self).into_iter().map(ends).collect()
    }

    fn draw(
        &self,
        size: Size,
        variant: Option<usize>,
        seed: u64,
        generate: &dyn Fn(Size) -> Result<Maze, Error>,
    ) -> Result<Option<Case>, Error> {
        let maze = self.judge.draw(self.judge.nearest_size(size.rows(), size.cols())?, generate)?;
        let look = variant.map(|variant| Look::all(self)[variant]);
        Ok(with_symbols(self, maze, look, &mut Rng::new(Hash(seed))))
    }
}

/// One of the ways in which a maze can be drawn.
#[derive(Clone, Copy, Default)]
struct Look {
    /// Whether its corridors are of the symbol that we call wall.
    is_inverted: bool,
    /// Whether its ends are anywhere. From a corner a search goes furthest, unless it seeks the edge.
    has_random_ends: bool,
    /// Whether each scattered symbol comes just once, so that it leaves the worst case whole.
    scatters_once: bool,
}

impl Look {
    /// The looks in which each workload is sent at full size. A short plan drops the first ones, so
    /// the last has the likeliest wall, and the fewest scattered symbols to break up the worst case.
    fn all(Problem { judge, alphabet }: &Problem) -> Vec<Self> {
        let Some(alphabet) = alphabet else { return vec![Self::default()] };
        let sparse = Self { scatters_once: true, ..Self::default() };
        let mut looks = Vec::new();
        if alphabet.scattered().next().is_some() {
            looks.push(Self { has_random_ends: true, scatters_once: false, ..sparse });
        }
        if judge.input.names_ends()[0] {
            looks.push(Self { has_random_ends: true, ..sparse });
        }
        looks.push(sparse);
        let inverted = looks.iter().map(|&look| Self { is_inverted: true, ..look });
        let inverted: Vec<Self> = inverted.filter(|_| alphabet.wall.is_some()).collect();
        [inverted, looks].concat()
    }
}

/// With no `look`, one is chosen. `None` if the maze is too small for the symbols that must be there.
fn with_symbols(problem: &Problem, maze: Maze, look: Option<Look>, rng: &mut Rng) -> Option<Case> {
    let Some(alphabet) = &problem.alphabet else { return Some(maze.into()) };
    let (size, is_planned) = (maze.size(), look.is_some());
    let look = look.unwrap_or_else(|| Look {
        is_inverted: rng.below(ONE_INVERTED_IN) == 0,
        ..Look::default()
    });
    let ground = [FLOOR, alphabet.wall.unwrap_or(FLOOR)];
    let [corridor, wall] = if look.is_inverted { [ground[1], ground[0]] } else { ground };
    let mut symbols = vec![wall; size.cells()];
    let open = size.all_cells().filter(|&cell| maze.grid().is_open(cell));
    let open: Vec<usize> = open.map(|cell| size.index(cell)).collect();

    let odds = odds(alphabet, corridor, look, rng);
    let total = odds.last().map_or(1, |&(sum, _)| sum);
    for &at in &open {
        let ticket = rng.below(total);
        symbols[at] = odds[odds.partition_point(|&(sum, _)| sum <= ticket)].1;
    }
    // A workload always opens its ends. If they mean nothing, they should be like any other cell.
    for end in [maze.start(), maze.goal()].into_iter().filter(|_| !is_planned) {
        symbols[size.index(end)] = symbols[rng.below(size.cells())];
    }
    let rare = alphabet.scattered().filter(|_| look.scatters_once);
    let single = alphabet.symbols().filter(|&(symbol, entry)| {
        entry.presence == Presence::Once && !alphabet.ends.contains(&Some(symbol))
    });
    // Where nothing marks a start, one of these may be where a search begins.
    let is_start_free = look.scatters_once && !problem.judge.input.names_ends()[0];
    for (nth, (symbol, _)) in rare.chain(single).enumerate() {
        let nth = if is_start_free { nth } else { rng.below(open.len()) };
        symbols[open[nth % open.len()]] = symbol;
    }
    alphabet.repaired(&problem.judge, size, symbols, [maze.start(), maze.goal()])
}

/// What an open cell may become, each with the sum of the weights up to and including its own.
fn odds(alphabet: &Alphabet, corridor: Symbol, look: Look, rng: &mut Rng) -> Vec<(usize, Symbol)> {
    let mut sum = 4 * alphabet.entries[usize::from(corridor)].count;
    let mut odds = vec![(sum, corridor)];
    for (symbol, entry) in alphabet.scattered().filter(|_| !look.scatters_once) {
        sum += QUARTERS[rng.below(QUARTERS.len())] * entry.count;
        odds.push((sum, symbol));
    }
    odds
}

#[cfg(test)]
mod tests {
    use mazebench::stress::Plan;

    use super::*;
    use crate::judge::outline;

    /// The inputs that a check of this sample would send.
    fn inputs(sample: &str) -> Vec<String> {
        let (problem, _) = outline(&[sample]).unwrap();
        let mut plan = Plan::new(&problem, Size::new(10, 10).unwrap());
        (plan.runs, plan.cases) = (400, 1);
        let input = |run| {
            let cases = plan.input(run).unwrap();
            assert_eq!(problem.repaired(&cases[0]).as_ref(), Some(&cases[0]));
            problem.text(&cases)
        };
        (0..plan.runs).map(input).collect()
    }

    #[test]
    fn every_input_keeps_the_rules_and_each_symbol_is_now_rare_and_now_common() {
        let inputs = inputs("4 6\n######\n#M.A.#\n#.MBC#\n######\n");
        let range = |symbol: char| {
            let counts = inputs.iter().map(|input| input.matches(symbol).count());
            (counts.clone().min().unwrap(), counts.max().unwrap())
        };
        assert_eq!(['A', 'B', 'C'].map(range), [(1, 1); 3]);
        assert!(matches!(['M', '.', '#'].map(range), [(1, 20..), (1, 55..), (_, 80..)]));
    }

    #[test]
    fn ends_are_on_floor_under_every_reading_that_the_sample_allows() {
        for input in inputs("4 5\n1 2 2 3\n....#\n.....\n.....\n#....\n") {
            let lines: Vec<&str> = input.lines().collect();
            let numbers: Vec<usize> =
                lines[1].split(' ').map(|word| word.parse().unwrap()).collect();
            for &[one, other] in numbers.as_chunks().0 {
                for (row, col) in
                    [(one, other), (other, one), (one - 1, other - 1), (other - 1, one - 1)]
                {
                    assert_eq!(lines[2 + row].as_bytes()[col], b'.', "{input}");
                }
            }
        }
    }
}
