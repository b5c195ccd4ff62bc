//! The names that files give to rules, such as `Soosyrv-8`, `RIF rule` or `Gomoku - Swap 2`.

use kagetsu_rules::{Rule, opening::OpeningRule};

/// The words for each rule. Of several in a name the earliest here counts, as in `freestyle gomoku` and
/// `standard renju`. Gomoku in tournaments is won by exactly five.
const WORDS: [(Rule, &[&str]); 3] = [
    (Rule::Freestyle, &["freestyle", "无禁手", "無禁手", "无禁", "無禁"]),
    (Rule::Renju, &["renju", "連珠", "连珠", "有禁手", "有禁", "рэндзю", "рендзю"]),
    (Rule::Standard, &["gomoku", "standard", "гомоку"]),
];

/// What a name says.
#[derive(Clone, Copy)]
pub(crate) struct RuleName {
    /// The rule that it names, or that its opening rule belongs to.
    pub rule: Option<Rule>,
    pub opening: Option<OpeningRule>,
    /// Whether all its words are understood.
    pub is_known: bool,
}

impl RuleName {
    pub fn parse(name: &str) -> RuleName {
        let name = name.to_lowercase().replace("free style", "freestyle").replace("free-style", "freestyle");
        let words = || name.split(|c: char| !c.is_alphanumeric());
        let rule =
            WORDS.iter().find(|(_, names)| words().any(|word| names.contains(&word))).map(|named| named.0);
        let is_used =
            |word: &str| ["rule", "rules"].contains(&word) || WORDS.iter().any(|it| it.1.contains(&word));
        let rest: String = words().filter(|word| !is_used(word)).collect();
        let opening = rest.parse().ok();
        let implied = match opening {
            None | Some(OpeningRule::None | OpeningRule::Swap1) => None,
            Some(OpeningRule::Swap2) => Some(Rule::Standard),
            Some(_) => Some(Rule::Renju),
        };
        RuleName { rule: rule.or(implied), opening, is_known: rest.is_empty() || opening.is_some() }
    }
}
