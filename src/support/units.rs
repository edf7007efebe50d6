//! Numbers as people read them.

/// Three significant digits, and never an exponent.
pub fn significant(value: f64) -> String {
    let decimals = match value.abs() {
        99.95.. => 0,
        9.995.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}

/// A whole number with commas.
pub fn grouped(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", grouped(value / 1000), value % 1000),
    }
}

/// Mazes a second.
pub fn rate(value: f64) -> String {
    if value < 100.0 { significant(value) } else { grouped(value.round() as u64) }
}

/// A time given in nanoseconds.
pub fn duration(ns: f64) -> String {
    let (value, unit) = scaled(ns, 1000.0, &["ns", "µs", "ms", "s"]);
    format!("{} {unit}", significant(value))
}

/// An amount of memory. A whole number of a unit gets no decimals.
pub fn bytes(count: u64) -> String {
    let (value, unit) = scaled(count as f64, 1024.0, &["B", "KiB", "MiB", "GiB"]);
    format!("{} {unit}", if value.fract() == 0.0 { value.to_string() } else { significant(value) })
}

/// `1 thread`, `2 threads`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

fn scaled(mut value: f64, step: f64, units: &[&'static str]) -> (f64, &'static str) {
    let mut unit = 0;
    while value.round() >= step && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    (value, units[unit])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits_across_their_units() {
        assert_eq!(
            [999.4, 999.6, 61_234.0, 2.5e12].map(duration),
            ["999 ns", "1.00 µs", "61.2 µs", "2500 s"]
        );
        assert_eq!([0, 1536, 8 << 20].map(bytes), ["0 B", "1.50 KiB", "8 MiB"]);
        assert_eq!([0.25, 1_002_003.4].map(rate), ["0.25", "1,002,003"]);
    }
}
