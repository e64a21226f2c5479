//! Training as a timeline.

use crate::numeric::extent;
use crate::{Trainer, fit};

use super::checks::{is_sound, scores_are_explained};
use super::settings;
use super::words::fills_its_blanks;
use crate::tests::clouds;

#[test]
fn every_step_is_a_model_and_the_last_is_the_fit() {
    for setting in settings::all() {
        let data = clouds(40, 2, setting.classes(3), 6);
        let mut trainer = Trainer::new(&setting.spec, &data).unwrap();
        for step in [0, 1, 3] {
            trainer.run_to(step, &mut || true).unwrap();
            is_sound(&trainer.model(), &data, &format!("{setting} at step {step}"));
            fills_its_blanks(&trainer.caption(), &setting);
        }
        let (early, early_scores) = (trainer.model(), trainer.model().scores(&data.cells));
        while !trainer.run_to(usize::MAX, &mut || false).unwrap() {}
        let whole = fit(&setting.spec, &data).unwrap();
        assert_eq!(trainer.model().scores(&data.cells), whole.scores(&data.cells), "{setting}: in slices");
        assert_eq!(early.scores(&data.cells), early_scores, "{setting}: a model changed after it was taken");

        let mut again = Trainer::new(&setting.spec, &data).unwrap();
        again.run_to(3, &mut || true).unwrap();
        assert_eq!(again.model().scores(&data.cells), early_scores, "{setting}: going back");
        again.run_to(trainer.steps(), &mut || true).unwrap();
        assert_eq!(again.model().scores(&data.cells), whole.scores(&data.cells), "{setting}: the last step");
        (0..data.rows()).for_each(|row| scores_are_explained(&whole, data.row(row), &setting));
    }
}

#[test]
fn progress_starts_low_and_rises_to_at_most_one() {
    for setting in settings::all() {
        let mut trainer = Trainer::new(&setting.spec, &clouds(40, 2, setting.classes(3), 6)).unwrap();
        let mut reports = Vec::new();
        while !trainer.finished() {
            reports.push(trainer.progress());
            trainer.run_to(usize::MAX, &mut || false).unwrap();
        }
        let [least, most] = extent(&reports);
        assert!(reports.iter().all(|share| (0.0..=1.0).contains(share)), "{setting}: from {least} to {most}");
        assert!(reports[0] < 0.5, "{setting}: starts at {}", reports[0]);
        assert!(trainer.steps() < 2 || most > reports[0], "{setting}: stays at {most}");
    }
}
