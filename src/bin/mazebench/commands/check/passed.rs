//! What the runs that passed have shown, and what they have not.

use anyhow::{Result, ensure};
use mazebench::support::units::{bytes, counted, duration, grouped};
use serde_json::{Value, json};

use super::Check;
use crate::{
    check::{Coverage, Examiner, Standard},
    console,
};

const CHECK_ANSWERS: &str = "To check its answers, give a program that you trust with --against.";
const TRY_SANITIZER: &str = "If it is written in C or C++, check a build with -g -fsanitize=address \
    too, as a program that overruns an array can still give right answers.";

impl Check {
    /// The runs that passed, as JSON and as text.
    pub(super) fn passed(
        &self,
        examiner: &Examiner,
        mut not_tried: Vec<String>,
    ) -> Result<(Value, String)> {
        let Coverage { runs, checked, largest, largest_checked, most, .. } = *examiner.coverage();
        let judge = &examiner.problem.judge;
        let limit = judge.input.size.or(judge.constraints.largest).filter(|_| self.judge.is_some());
        let has_reached_limit = limit.is_some_and(|limit| largest == Some(limit.0));
        let [largest, largest_checked] = [largest, largest_checked]
            .map(|size| size.map(|size| size.to_string()).unwrap_or_default());
        if !has_reached_limit {
            not_tried.insert(0, format!("a grid larger than {largest}, which needs --size"));
        }
        let memory = (most.bytes > 0).then_some(most.bytes);
        let program = &examiner.program;
        let notes = [
            matches!(examiner.standard, Standard::Survival).then_some(CHECK_ANSWERS),
            (program.is_compiled() && !program.is_sanitized()).then_some(TRY_SANITIZER),
        ];
        let notes: Vec<&str> = notes.into_iter().flatten().collect();
        let json = json!({
            "verdict": "ok",
            "runs": runs,
            "answers_checked": checked,
            "largest_size": largest,
            "slowest_seconds": most.time.as_secs_f64(),
            "most_memory_bytes": memory,
            "notes": notes,
            "not_tried": not_tried,
            "beyond_sample": null,
        });
        let all = format!("{}, up to {largest}", counted(runs, "run"));
        let what = match examiner.standard {
            Standard::Judge { .. } => format!("every answer was right in {all}"),
            Standard::Survival => format!("it survived {all}, but its answers were not checked"),
            Standard::Trusted(_) if checked == runs => {
                format!("every answer was the trusted program's in {all}")
            }
            Standard::Trusted(_) => {
                ensure!(checked > 0, "the trusted program answered none of the inputs");
                format!(
                    "it survived {all}, and gave the trusted program's answer in {}, up to {largest_checked}; \
                 in the others that program failed or was too slow",
                    grouped(checked)
                )
            }
        };
        let slowest = duration(most.time.as_nanos() as f64);
        let memory = memory.map_or("too brief to weigh".to_owned(), bytes);
        let mut lines = vec![format!("{what}; slowest run {slowest}, most memory {memory}")];
        lines.extend((!not_tried.is_empty()).then(|| "Not tried:".to_owned()));
        lines.extend(not_tried.iter().map(|input| format!("  {input}")));
        lines.extend(notes.into_iter().map(String::from));
        Ok((json, console::printable_lines(lines.join("\n"))))
    }
}
