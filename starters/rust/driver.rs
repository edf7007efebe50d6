//! Talks to mazebench, and times the search in bfs.rs. There is no need to edit this file.

mod bfs;

use std::{
    error::Error,
    fs::File,
    io::{self, BufWriter, Write},
    os::fd::AsFd,
    time::Instant,
};

// Code that is never run. The build script moves the search in memory by changing its length.
#[cfg(padded)]
std::arch::global_asm!(".text", ".globl {0}", "{0}:", concat!(".skip ", env!("PADDING")), sym padding);

unsafe extern "C" {
    #[cfg(padded)]
    fn padding();
    fn dup2(from: i32, to: i32) -> i32;
}

fn main() -> Result<(), Box<dyn Error>> {
    // The linker would drop code that nothing refers to.
    #[cfg(padded)]
    std::hint::black_box(padding as *const ());
    // Replies keep stdout to themselves, and whatever the search prints goes to stderr.
    let mut replies = BufWriter::new(File::from(io::stdout().as_fd().try_clone_to_owned()?));
    // SAFETY: both descriptors are open, and stay so.
    unsafe { dup2(2, 1) };
    writeln!(replies, "mazebench 1 {}", if bfs::CANONICAL { "canonical" } else { "any" })?;
    replies.flush()?;

    let (mut lines, mut mazes, mut order) = (io::stdin().lines(), Vec::new(), String::new());
    while let Some(request) = lines.next() {
        match request?.split(' ').collect::<Vec<_>>()[..] {
            ["load", count, letters] => {
                order = letters.to_owned();
                mazes = (0..count.parse()?)
                    .map(|_: usize| read(&mut lines))
                    .collect::<Result<_, _>>()?;
                writeln!(replies, "ready")?;
            }
            ["solve", first, count] => {
                let mazes: &[bfs::Maze] = &mazes[first.parse()?..][..count.parse()?];
                let began = Instant::now();
                let paths: Vec<_> =
                    mazes.iter().map(|maze| bfs::solve(maze, order.as_bytes())).collect();
                writeln!(replies, "{}", began.elapsed().as_nanos())?;
                for path in paths {
                    replies.write_all(path.as_deref().unwrap_or(b"NO FOUND"))?;
                    writeln!(replies)?;
                }
            }
            _ => return Err("an unknown request".into()),
        }
        replies.flush()?;
    }
    Ok(())
}

fn read(lines: &mut impl Iterator<Item = io::Result<String>>) -> Result<bfs::Maze, Box<dyn Error>> {
    let header = lines.next().ok_or("a missing maze")??;
    let numbers: Vec<usize> = header.split(' ').map(str::parse).collect::<Result<_, _>>()?;
    let [rows, cols, start_row, start_col, goal_row, goal_col] = numbers[..] else {
        return Err("a bad header".into());
    };
    let mut open = Vec::with_capacity(rows * cols);
    for digits in lines.take(rows) {
        open.extend(digits?.bytes().map(|digit| digit == b'1'));
    }
    Ok(bfs::Maze { rows, cols, start: (start_row, start_col), goal: (goal_row, goal_col), open })
}
