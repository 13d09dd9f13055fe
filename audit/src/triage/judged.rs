//! One revision's verdicts, site by site, with what people have said of them.

use super::review_file::Reviews;
use super::reviews::Leftovers;
use super::suppressions;
use crate::common::error::Result;
use crate::common::observer::Observer;
use crate::facts::{Session, Subject};
use crate::verdicts::Verdicts;

/// The result of the first three stages.
pub(crate) struct Judged {
    pub(crate) session: Session,
    pub(crate) verdicts: Verdicts,
    pub(crate) leftovers: Leftovers,
}

impl Judged {
    pub(crate) fn new(
        subject: Subject,
        reviews: &Reviews,
        observer: &dyn Observer,
    ) -> Result<Judged> {
        Judged::of(
            Session::open_observed(subject, observer)?,
            reviews,
            observer,
        )
    }

    pub(crate) fn of(
        mut session: Session,
        reviews: &Reviews,
        observer: &dyn Observer,
    ) -> Result<Judged> {
        observer.stage("Evaluating rules", None);
        let (verdicts, leftovers) = judge(&mut session, reviews)?;
        Ok(Judged {
            session,
            verdicts,
            leftovers,
        })
    }

    /// Reads the verdicts of its session as that now is.
    pub(crate) fn read_again(&mut self, reviews: &Reviews) -> Result<()> {
        (self.verdicts, self.leftovers) = judge(&mut self.session, reviews)?;
        Ok(())
    }
}

fn judge(session: &mut Session, reviews: &Reviews) -> Result<(Verdicts, Leftovers)> {
    let mut verdicts = session.verdicts()?;
    suppressions::suppress(session, &mut verdicts)?;
    let leftovers = reviews.apply(session, &mut verdicts)?;
    Ok((verdicts, leftovers))
}
