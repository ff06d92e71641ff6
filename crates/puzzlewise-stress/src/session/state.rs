//! Finding state that a function keeps from one call to the next.
//!
//! LeetCode makes all its calls in one process, so there such a function fails.

use puzzlewise_code::call::replies;

use super::{Runner, Session, Stop, Subject};
use crate::judge::{End, Expected, Input, Outcome, Run};
use crate::report::Report;

const HINT: &str = "Alone, the last call gives the right answer. But LeetCode makes all its calls in one \
    process. Look for a class attribute, a static, a global or a default argument that keeps its value from one call to the next.";

impl<R: Runner> Session<'_, R> {
    pub(super) async fn look_for_state(
        &self,
        report: &mut Report,
        solution: &mut Subject<R>,
    ) -> Result<(), Stop> {
        let (Some(call), Some(source), Some(shape)) =
            (solution.harness.call().cloned(), self.test.solution.source(), self.shape())
        else {
            return Ok(());
        };
        let passes = self.passes.all();
        if !source.outline().is_for_site(&call.function)
            || !call.literals.is_empty()
            || passes.is_empty()
        {
            return Ok(());
        }
        // Twice, so that each input also follows the longer ones.
        let sequence = Vec::from_iter(passes.iter().chain(&passes));
        let calls =
            sequence.iter().filter_map(|(input, _)| Some(shape.arguments(input.data.as_ref()?)));
        let calls = Vec::from_iter(calls);
        let Ok(request) = call.request(&Vec::from_iter(calls.iter().map(Vec::as_slice))) else {
            return Ok(());
        };
        let run = self
            .runner
            .run(&solution.program, self.launch(&request, self.test.settings.time_limit))
            .await?;
        let (mut replies, mut failing) = (replies(&run.output.text), None);
        for (index, (input, output)) in sequence.iter().enumerate() {
            let reply = replies.next().unwrap_or_default();
            let answer = solution.harness.read(Run::printing(reply));
            let expected = Expected::Answer { output: output.clone(), cpu_time: run.cpu_time };
            if !self.judge(input, expected, answer).await?.has_passed() {
                failing = Some(index);
                break;
            }
        }
        // So many calls may rightly take more than the time of one.
        let has_hit_limit = !matches!(run.end, End::Status(_) | End::Signal { .. });
        let Some(failing) = failing.filter(|_| !has_hit_limit) else { return Ok(()) };

        let (input, output) = sequence[failing];
        // With no reference, the function's own answer to that call alone is the right one.
        let answer = input.answer.clone().or((!self.has_oracle()).then(|| output.clone()));
        let input = &Input { answer, ..input.clone() };
        let singles = calls[..failing.min(passes.len())].chunks(1);
        for earlier in singles.chain([&calls[..failing]]) {
            solution.harness.earlier_calls = earlier.into();
            let trial =
                self.try_input(input, Some(self.test.settings.time_limit), solution).await?;
            if !matches!(trial.outcome, Outcome::Failed(_)) {
                continue;
            }
            // A search that starts from this input shrinks it, with the earlier calls before each.
            let search = self.new_search(solution, std::slice::from_ref(input));
            let Some(mut found) = self.search(search, solution).await?.counterexample else {
                break;
            };
            let last = found.input.data.as_ref().map(|data| shape.arguments(data));
            let texts = earlier.iter().chain(&last).filter_map(|arguments| call.text(arguments));
            (found.call, found.hint) = (Some(Vec::from_iter(texts).join("\n")), Some(HINT.into()));
            (report.counterexample, report.doubt) = (Some(found), None);
            (report.is_complete, report.notes) = (false, Vec::new());
            break;
        }
        Ok(())
    }
}
