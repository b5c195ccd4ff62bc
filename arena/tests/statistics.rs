//! The statistics against published results, and against simulated matches of known strength.

use kagetsu_arena::{EloModel, Pentanomial, Sprt, SprtError, Verdict, fit_ratings};
use rand::{RngExt, SeedableRng, rngs::StdRng};

#[test]
fn the_llr_matches_stockfish_commit_messages() {
    use EloModel::{Logistic, Normalized};
    let published = [
        ("b52f01471", Normalized, -1.75, 0.25, [1721, 77704, 208246, 77189, 1732], 3.19),
        ("c85637b3f", Normalized, -1.75, 0.25, [178, 43099, 113790, 42954, 169], 2.97),
        ("d077f9a81", Normalized, 0.0, 2.0, [20, 1334, 3810, 1569, 35], 2.95),
        ("218c74ec4", Normalized, 0.5, 2.5, [39, 11353, 31686, 11822, 33], 2.96),
        ("fd3c762f6", Normalized, -1.75, 0.25, [549, 26214, 72561, 26240, 532], 3.04),
        ("4c7de9e8a", Normalized, 0.0, 2.5, [250, 6791, 15974, 6754, 219], -2.96),
        ("736400675", Logistic, -0.25, 1.25, [374, 7468, 34037, 7614, 435], 2.93),
        ("736400675", Logistic, 0.25, 1.25, [10, 969, 12827, 1100, 14], 2.96),
        ("2442ba2b0", Logistic, -0.75, 0.25, [90, 5525, 69294, 5461, 102], 2.99),
        ("6c429c4d6", Logistic, -0.75, 0.25, [7, 521, 6795, 588, 5], 2.92),
        ("d6d6972a6", Logistic, -0.25, 1.25, [1804, 11297, 22589, 11706, 1800], 2.94),
    ];
    for (commit, model, elo0, elo1, counts, llr) in published {
        let found = Sprt { model, ..Sprt::new(elo0, elo1) }.llr(&Pentanomial(counts));
        assert!((found - llr).abs() <= 0.005, "{commit}: {found}, published {llr}");
    }
    let (lower, upper) = Sprt::new(0.0, 2.0).bounds();
    assert_eq!(format!("{lower:.2},{upper:.2}"), "-2.94,2.94");
}

#[test]
fn elo_and_its_margin_match_stockfish_commit_messages() {
    let published = [
        ("a12dc6cc1", [143, 6697, 14452, 6415, 164], "-1.50 1.5 -2.95"),
        ("5f3dcb92e", [0, 87, 4819, 94, 0], "0.24 0.9 1.81"),
        ("69a01b88f", [154, 6440, 16053, 7148, 205], "4.69 1.4 9.38"),
        ("85f87649b", [1, 137, 4659, 203, 0], "2.22 1.3 12.00"),
        ("b5f11085d", [55, 2365, 5182, 2349, 49], "-0.49 2.4 -0.96"),
        ("dabffbcef", [143, 3579, 7219, 3247, 104], "-4.98 2.1 -9.54"),
    ];
    for (commit, counts, figures) in published {
        let pairs = Pentanomial(counts);
        let (estimate, normalized) = (pairs.elo().unwrap(), pairs.normalized_elo().unwrap());
        assert_eq!(
            format!("{:.2} {:.1} {normalized:.2}", estimate.elo, estimate.margin()),
            figures,
            "{commit}"
        );
    }
}

#[test]
fn a_few_pairs_that_end_alike_prove_little() {
    assert_eq!(Pentanomial::default().elo(), None);
    let level = Pentanomial([0, 0, 5, 0, 0]).elo().unwrap();
    assert!(level.elo == 0.0 && level.low < -100.0 && level.high > 100.0, "{level:?}");
    // Five wins running happen with a chance of exp(-2.434² / 2) at a score of 55.3%.
    assert_eq!(Pentanomial([0, 0, 0, 0, 5]).elo().unwrap().to_string(), "above +36.9");
    assert!(Pentanomial([0, 0, 1, 0, 4]).elo().unwrap().to_string().starts_with("+381.7 (-"));
    assert!(Pentanomial([20, 0, 50, 0, 30]).elo().unwrap().to_string().starts_with("+34.9 ± "));
    for text in ["0,10", "0,10,normalized"] {
        let test: Sprt = text.parse().unwrap();
        for counts in [[0; 5], [0, 0, 5, 0, 0], [0, 0, 0, 0, 5], [5, 0, 0, 0, 0], [0, 0, 0, 5, 0]] {
            assert!(test.llr(&Pentanomial(counts)).abs() < 0.5, "{text} {counts:?}");
        }
        assert_eq!(test.verdict(&Pentanomial([0, 0, 0, 0, 500])), Some(Verdict::H1));
        assert_eq!(test.verdict(&Pentanomial([500, 0, 0, 0, 0])), Some(Verdict::H0));
    }
}

#[test]
fn a_test_that_makes_no_sense_is_refused() {
    let refusals = [
        ("5", SprtError::Shape),
        ("0,5,0.1", SprtError::Shape),
        ("5,0", SprtError::Hypotheses),
        ("0,NaN", SprtError::Hypotheses),
        ("0,5,0,0.1", SprtError::ErrorRates),
    ];
    for (text, error) in refusals {
        assert_eq!(text.parse::<Sprt>(), Err(error), "{text}");
    }
}

/// A pair's half points at a lead of `elo`. Half the openings favour one colour strongly, which
/// ties the two games together, and a tenth of the games are drawn.
fn pair(elo: f64, rng: &mut StdRng) -> usize {
    let score = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let bias = if rng.random_bool(0.5) { 0.8 * (score.min(1.0 - score) - 0.05) } else { 0.0 };
    let game = |expected: f64| {
        let luck: f64 = rng.random();
        usize::from(luck < expected - 0.05) + usize::from(luck < expected + 0.05)
    };
    [score + bias, score - bias].map(game).iter().sum()
}

fn simulate(elo: f64, pairs: usize, rng: &mut StdRng) -> Pentanomial {
    let mut results = Pentanomial::default();
    (0..pairs).for_each(|_| results.add(pair(elo, rng)));
    results
}

/// Checks that `trials` tries go wrong at the `promised` rate, within three standard errors.
fn assert_rate(what: &str, promised: f64, trials: usize, mut goes_wrong: impl FnMut() -> bool) {
    let rate = (0..trials).filter(|_| goes_wrong()).count() as f64 / trials as f64;
    println!("{what}: {rate:.4} of {trials}, promised {promised}");
    assert!((rate - promised).abs() < 3.0 * (promised * (1.0 - promised) / trials as f64).sqrt(), "{what}");
}

#[test]
fn the_interval_misses_one_time_in_twenty() {
    let mut rng = StdRng::seed_from_u64(1);
    for (elo, pairs) in [(0.0, 20), (30.0, 200), (-200.0, 100)] {
        assert_rate(&format!("interval, {elo} Elo, {pairs} pairs"), 0.05, 1000, || {
            let found = simulate(elo, pairs, &mut rng).elo().unwrap();
            !(found.low..=found.high).contains(&elo)
        });
    }
}

#[test]
fn the_sprt_errs_at_its_two_rates() {
    let mut rng = StdRng::seed_from_u64(2);
    let test = Sprt { beta: 0.1, ..Sprt::new(0.0, 50.0) };
    for (elo, wrong, promised) in [(test.elo0, Verdict::H1, test.alpha), (test.elo1, Verdict::H0, test.beta)]
    {
        assert_rate(&format!("SPRT, {elo} Elo"), promised, 1000, || {
            let mut results = Pentanomial::default();
            let verdict = std::iter::repeat_with(|| pair(elo, &mut rng)).find_map(|half_points| {
                results.add(half_points);
                test.verdict(&results)
            });
            verdict == Some(wrong)
        });
    }
}

#[test]
fn joint_ratings_miss_one_time_in_twenty() {
    let mut rng = StdRng::seed_from_u64(3);
    let truth = [120.0, 30.0, -50.0, -100.0];
    let round_robin = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    for (name, encounters) in [("round robin", &round_robin[..]), ("gauntlet", &round_robin[..3])] {
        assert_rate(name, 0.05, 500, || {
            let play = |&[a, b]: &[usize; 2]| ([a, b], simulate(truth[a] - truth[b], 100, &mut rng));
            let ratings = fit_ratings(4, &encounters.iter().map(play).collect::<Vec<_>>()).unwrap();
            let player = rng.random_range(0..4);
            !(ratings[player].low..=ratings[player].high).contains(&truth[player])
        });
    }
}

#[test]
fn joint_ratings_chain_results_and_survive_a_sweep() {
    let three_to_one = Pentanomial([0, 0, 0, 40, 0]);
    let ratings = fit_ratings(3, &[([0, 1], three_to_one), ([1, 2], three_to_one)]).unwrap();
    let rounded: Vec<f64> = ratings.iter().map(|rating| rating.elo.round()).collect();
    assert_eq!(rounded, [191.0, 0.0, -191.0]);

    let sweep = Pentanomial([0, 0, 0, 0, 5]);
    let ratings = fit_ratings(3, &[([0, 1], sweep), ([0, 2], sweep), ([1, 2], sweep)]).unwrap();
    assert!(ratings[0].elo > 300.0 && ratings[0].high.is_finite(), "{ratings:?}");
    assert_eq!(fit_ratings(3, &[([0, 1], sweep), ([0, 2], Pentanomial::default())]), None);
}
