//! How the threads of a search agree on an answer.

use std::cmp::Reverse;

use crate::{Analysis, Score};

/// The search's answer, from each thread's.
///
/// The quickest win that any thread saw stands. So does the first thread's loss. Otherwise each thread votes for
/// its move, with a weight that doubles with each depth, and the deepest voter for the winner is heard. The
/// scores do not vote: a deeper thread that has found a move's flaw has the lower score.
pub(super) fn choose(mut found: Vec<Analysis>) -> Analysis {
    let Some(first) = found.first() else { return Analysis::default() };
    let (lines, is_lost) = (first.lines.len(), mate(first) < 0);
    found.retain(|each| each.lines.len() == lines && (mate(each) > 0 || (mate(each) < 0) == is_lost));
    let votes = |candidate: &Analysis| -> u128 {
        found.iter().filter(|each| each.best == candidate.best).map(|each| 1 << each.depth.min(100)).sum()
    };
    let standing = |each: &Analysis| (score(each).filter(|_| mate(each) > 0), votes(each), each.depth);
    let winner = (0..found.len()).min_by_key(|&thread| Reverse(standing(&found[thread])));
    found.swap_remove(winner.unwrap_or(0))
}

fn score(analysis: &Analysis) -> Option<Score> {
    analysis.lines.first().map(|line| line.score)
}

/// The plies to a win, or to a loss if negative; 0 if neither was seen.
fn mate(analysis: &Analysis) -> i32 {
    score(analysis).and_then(Score::mate).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Line, score::WIN};

    /// Which of these answers, each a move, a depth and a score, is chosen.
    fn chosen(answers: &[(&str, u32, i32)]) -> usize {
        let answer = |(thread, &(point, depth, score)): (usize, &(&str, u32, i32))| {
            let best = point.parse().unwrap();
            let lines = vec![Line::new(vec![best], Score(score))];
            Analysis { best: Some(best), lines, depth, nodes: thread as u64, ..Analysis::default() }
        };
        choose(answers.iter().enumerate().map(answer).collect()).nodes as usize
    }

    #[test]
    fn a_deeper_thread_is_heard_whatever_its_score() {
        assert_eq!(chosen(&[("h8", 12, 90), ("i9", 13, -40)]), 1);
        assert_eq!(chosen(&[("h8", 12, -40), ("i9", 12, 90)]), 0);
        assert_eq!(chosen(&[("h8", 12, -40), ("i9", 11, 90)]), 0);
    }

    #[test]
    fn threads_that_agree_outvote_one_that_is_a_little_deeper() {
        assert_eq!(chosen(&[("h8", 13, 0), ("i9", 12, 0), ("i9", 13, 0)]), 2);
        assert_eq!(chosen(&[("h8", 15, 0), ("i9", 12, 0), ("i9", 13, 0)]), 0);
    }

    #[test]
    fn the_quickest_win_stands_and_only_the_first_thread_gives_up() {
        assert_eq!(chosen(&[("h8", 20, 500), ("i9", 9, WIN - 9), ("j9", 12, WIN - 11)]), 1);
        assert_eq!(chosen(&[("h8", 12, 10 - WIN), ("i9", 14, -300)]), 0);
        assert_eq!(chosen(&[("h8", 12, -300), ("i9", 14, 10 - WIN)]), 0);
    }

    #[test]
    fn a_thread_that_finished_no_depth_is_not_heard() {
        let best = "h8".parse().unwrap();
        let lines = vec![Line::new(vec![best], Score(0)); 2];
        let first = Analysis { best: Some(best), lines, ..Analysis::default() };
        assert_eq!(choose(vec![first, Analysis::default(), Analysis::default()]).best, Some(best));
    }
}
