//! Joining the shards of a run into the record that one machine would have made.

use mazebench::{
    Error,
    race::{Record, Row, Shard},
};

use super::{Saved, table::group_name};

/// The whole run, and a warning if its times come from different machines.
pub fn merge(parts: &[Saved]) -> Result<(Record, Option<String>), Error> {
    if let Some(part) = parts.iter().find(|part| part.record.interrupted) {
        return Err(Error::Invalid(format!(
            "{} was interrupted, and is not whole; run it again",
            part.name
        )));
    }
    let parts = in_order(parts).map_err(Error::Invalid)?;
    let (first, last) = (parts[0].1, parts[parts.len() - 1].1);
    for &(shard, part) in &parts {
        check_match(first, last, shard, part).map_err(|cause| {
            Error::Invalid(format!(
                "{} (shard {shard}) does not match {}: {cause}",
                part.name, first.name
            ))
        })?;
    }

    let mut whole = first.record.clone();
    for (_, part) in &parts[1..] {
        whole.append(&part.record)?;
    }
    whole.config.shard = None;
    whole.config.command = whole
        .config
        .command
        .map(|command| format!("{command}  # merged from {} shards", parts.len()));

    let mut machines: Vec<String> = parts.iter().map(|(_, part)| describe(&part.record)).collect();
    machines.sort();
    machines.dedup();
    let warning = (machines.len() > 1).then(|| {
        whole.machine.cpu = format!("mixed: {}", machines.join(" + "));
        whole.machine.debug = parts.iter().any(|(_, part)| part.record.machine.debug);
        format!(
            "the times are a blend of different CPUs or builds ({}); counts and digests are exact",
            machines.join(" + ")
        )
    });
    Ok((whole, warning))
}

fn describe(Record { machine, format, .. }: &Record) -> String {
    format!(
        "{} ({}, mazebench {}, format {format}{})",
        machine.cpu,
        machine.isa,
        machine.version,
        if machine.debug { ", debug" } else { "" }
    )
}

/// Shards 1 to N, each exactly once.
fn in_order(parts: &[Saved]) -> Result<Vec<(Shard, &Saved)>, String> {
    let shard = |part: &Saved| {
        part.record
            .config
            .shard
            .ok_or_else(|| format!("{} is not a shard; `run --shard K/N` makes one", part.name))
    };
    let mut parts: Vec<(Shard, &Saved)> =
        parts.iter().map(|part| Ok((shard(part)?, part))).collect::<Result<_, String>>()?;
    parts.sort_by_key(|(shard, _)| shard.number);
    let of = parts.first().ok_or("there are no shards to merge")?.0.of;
    for (&(shard, part), &(next_shard, next)) in parts.iter().zip(&parts[1..]) {
        if shard.of != next_shard.of {
            return Err(format!(
                "{} (shard {next_shard}) does not match {} (shard {shard})",
                next.name, part.name
            ));
        } else if shard == next_shard {
            return Err(format!("shard {shard} is repeated, in {} and {}", part.name, next.name));
        }
    }
    let is_missing =
        |number: &u64| parts.binary_search_by_key(number, |(shard, _)| shard.number).is_err();
    let missing: Vec<String> =
        (1..=of).filter(is_missing).take(20).map(|number| format!("{number}/{of}")).collect();
    match of - parts.len() as u64 {
        0 => Ok(parts),
        count @ 21.. => {
            Err(format!("{count} shards are missing, starting with {}", missing.join(", ")))
        }
        _ => Err(format!("missing shards: {}", missing.join(", "))),
    }
}

fn check_match(first: &Saved, last: &Saved, shard: Shard, part: &Saved) -> Result<(), String> {
    let settings = |saved: &Saved| {
        let config = &saved.record.config;
        [
            format!("seed {}", config.seed),
            format!("ends {}", config.ends),
            format!("order {}", config.order),
        ]
    };
    let results = |saved: &Saved| -> Vec<String> {
        let name = |row: &Row| format!("{} on {} ({})", row.solver, group_name(row), row.source);
        saved.record.results.iter().map(name).chain(["no more results".to_owned()]).collect()
    };
    let facts = |saved| settings(saved).into_iter().chain(results(saved));
    if let Some((ours, theirs)) =
        facts(part).zip(facts(first)).find(|(ours, theirs)| ours != theirs)
    {
        return Err(format!("it has {ours}, not {theirs}"));
    }
    for ((row, first), last) in
        part.record.results.iter().zip(&first.record.results).zip(&last.record.results)
    {
        let wanted = shard.part_of(first.indices.start..last.indices.end);
        if row.indices != wanted {
            return Err(format!(
                "it has mazes {:?}, not {wanted:?}; give every shard the same --first and --count",
                row.indices
            ));
        }
    }
    Ok(())
}
