//! What earlier runs left, and whether a change may go ahead.

use std::time::Duration;

use futures_util::stream::{self, StreamExt};
use tokio::time::Instant;

use super::note::Stage;
use super::{Journal, Note, Recorded, Run, Slip};
use crate::framework::{Error, Result, Session};
use crate::transport::operation;

/// A provider outlives its killed CLI by a moment, and must not be taken for a parallel run.
const LINGERING: Duration = Duration::from_secs(5);
const LINGERING_POLL: Duration = Duration::from_millis(50);
const LOOKING: Duration = Duration::from_mins(5);
const LOOKS_AT_ONCE: usize = 10;

pub(super) struct Review {
    left: Vec<Left>,
    /// Each change that is stopped gets an error, and one list is enough.
    has_listed_all: bool,
    /// The objects that a resource has, or is about to have, and that are therefore no note's candidates.
    taken: Recorded,
}

struct Left {
    slip: Slip,
    /// Otherwise the object may well be in a state that we cannot read and that `-target` hides, or the user has
    /// been told of it. Such a note stops only a create that would make its twin.
    stops_everything: bool,
    was_looked_for: bool,
    is_gone: bool,
}

impl Journal {
    /// Fails if an earlier run left objects that are not in state. `create` is the note of the create at hand.
    pub(super) async fn admit(&self, session: &Session, create: Option<&Note>, urn: Option<&str>) -> Result<()> {
        let mut review = self.review.lock().await;
        if review.is_none() {
            *review = Some(self.left_over(urn).await?);
        }
        let Some(review) = review.as_mut() else { return Ok(()) };
        let is_in_the_way =
            |left: &Left| left.stops_everything || create.is_some_and(|it| is_twin(it, &left.slip.note));

        let unchecked = review.left.iter_mut().filter(|left| is_in_the_way(left) && !left.was_looked_for);
        let look = async |left: &mut Left| {
            left.is_gone = self.is_gone(&mut left.slip, &review.taken, session).await;
            left.was_looked_for = true;
        };
        let looks: Vec<_> = unchecked.map(look).collect();
        operation::within(LOOKING, stream::iter(looks).buffer_unordered(LOOKS_AT_ONCE).count()).await;
        review.left.extract_if(.., |left| left.is_gone).for_each(|left| left.slip.remove());

        let in_the_way: Vec<_> = review.left.iter().filter(|left| is_in_the_way(left)).collect();
        if in_the_way.is_empty() {
            return Ok(());
        }
        let is_repeated = review.has_listed_all && in_the_way.iter().all(|left| left.stops_everything);
        review.has_listed_all = true;
        Err(Error::new(if is_repeated {
            "an earlier run left objects that are not in state. Run `tetra recover` in this folder.".to_owned()
        } else {
            explain(&in_the_way)
        }))
    }

    async fn left_over(&self, urn: Option<&str>) -> Result<Review> {
        let mut runs = self.runs_that_are_over().await?;
        let mut review = Review { left: Vec::new(), has_listed_all: false, taken: Recorded::default() };
        if runs.is_empty() {
            return Ok(review);
        }
        let is_cut_short = |slip: &Slip| matches!(slip.note.stage, Stage::Unsent | Stage::UnderWay);
        runs.iter().filter(|run| run.slips.iter().any(is_cut_short)).for_each(Run::mark_as_killed);
        let state = Recorded::in_local_state(&self.place, &runs);
        let is_state_known = state.is_some();
        review.taken = state.unwrap_or_default();
        review.taken.settle(&mut runs);
        review.taken.add_noted(&runs);
        let imports = Recorded::in_import_blocks(&self.place.dir);
        let here = Note { urn: urn.map(str::to_owned), ..Note::default() };

        for run in runs {
            let is_unrecorded = is_state_known || !run.may_have_ended_in_order();
            for mut slip in run.slips.into_iter().filter(|slip| slip.note.stack() == here.stack()) {
                let note = &mut slip.note;
                if note.id.is_none() {
                    // Look-alikes have the same candidates, and one import answers for only one of them.
                    let chosen =
                        note.suspects().find(|id| imports.has(note, id) && review.taken.add(note, id)).cloned();
                    note.id = chosen;
                }
                if note.is_unsent() {
                    slip.remove();
                } else if note.id.as_ref().is_some_and(|id| imports.has(note, id)) {
                    slip.save();
                } else {
                    let stops_everything = is_unrecorded && note.stage != Stage::ReplyLost;
                    review.left.push(Left { slip, stops_everything, was_looked_for: false, is_gone: false });
                }
            }
        }
        Ok(review)
    }

    async fn runs_that_are_over(&self) -> Result<Vec<Run>> {
        let patience = Instant::now() + LINGERING;
        loop {
            let own = self.own_lock();
            let mut runs = Run::all(&self.place);
            runs.retain(|run| run.is_of(self.provider) && !run.slips.is_empty() && Some(&run.lock) != own.as_ref());
            let (live, over): (Vec<_>, Vec<_>) = runs.into_iter().partition(Run::is_live);
            if live.iter().all(|run| run.serves(self.cli)) || Instant::now() > patience {
                return Ok(over);
            }
            operation::pause(LINGERING_POLL).await?;
        }
    }
}

fn is_twin(create: &Note, earlier: &Note) -> bool {
    (&create.type_name, &create.settings) == (&earlier.type_name, &earlier.settings)
        && if create.urn.is_some() { create.urn == earlier.urn } else { create.arguments == earlier.arguments }
}

fn explain(in_the_way: &[&Left]) -> String {
    let line = |left: &&Left| {
        let note = &left.slip.note;
        let suspects: Vec<_> = note.suspects().map(|id| format!("{id:?}")).collect();
        match &note.id {
            Some(id) => format!("  {}: id {id:?}\n", note.label()),
            None if suspects.is_empty() => format!("  {}: may exist, and its id is not known\n", note.label()),
            None => format!("  {}: may be {}\n", note.label(), suspects.join(" or ")),
        }
    };
    let mut lines: Vec<_> = in_the_way.iter().map(line).collect();
    lines.sort();
    format!(
        "an earlier run left objects that are not in state, so applying could make them twice:\n\n{}\n\
         Run `tetra recover` in this folder to import or forget them. One that is in state but outside this plan, as \
         with `-target`, is taken off the list by a plan that includes it.",
        lines.concat()
    )
}
