//! What a phrase speaks of: "all the values of nums", "the sum of n over all test cases", "they".

use super::resolve::Scope;
use crate::formula::{Expr, Id, Name, Token, expressions, tokens};
use crate::is_among;
use crate::model::Kind;

/// Words that choose no variable.
const FILLERS: &str = "all the of in a an each every both these those this given input any and also two three listed \
    described mentioned them they it its their one test case single same such provided other initial original \
    array arrays sequence sequences matrix grid field table binary linked element elements value values entries \
    number numbers integer integers item items , ( ) [ ] ... : from within inside variable parameter occurring appearing";

const TEXTS: &str =
    "string strings word words name names character characters line lines row rows letter letters";
const PAIRS: &str = "pair pairs point points cell cells position positions coordinates location locations edge edges \
    segment segments road roads query queries circles center centers vectors interval intervals tuples triples";
const NODES: &str = "node nodes node's tree trees list lists";

const OVER_ALL_TESTS: &str = r"(?i)[ ,]+(?:taken )?(?:over|in|for|across|among|amongst|of|from|on|through|throughout) (?:(?:all|every|a single|one|the whole|the entire)(?: the| of the| \w)? |(?:the )?)(?:input )?(?:tests? ?(?:case|set)?|case|input|quer|set|data ?set|scenario)[a-z]*(?: data)?(?: of (?:the )?input(?: data)?)?(?: (?:in|of) (?:the|a|one|each)(?: single)? (?:test|input)(?: file)?)?| in (?:the|a|one|a single) (?:test|input|file)(?: file| data)?$";

impl Scope<'_> {
    /// `None` if `text` has a word that may narrow which values are meant.
    pub fn variables(&self, text: &str) -> Option<Vec<Id>> {
        let text = &regex!(r"\b([A-Za-z]+)_?[01], ?(?:\w+, ?)*\.\.\.,? ?[\w{}+-]+")
            .replace_all(text, "$1");
        let (all, mut named, mut nouns) = (tokens(text), Vec::new(), Vec::new());
        for (at, token) in all.iter().enumerate() {
            let word = token.word().to_lowercase();
            let is_article = word == "a" && all.get(at + 1).is_some_and(|it| it.word().len() > 3);
            let singular = |name: &Name| {
                let base = name.base.strip_suffix('s').filter(|it| it.len() > 2)?;
                Some((self.model.called(base), &[][..])).filter(|(ids, _)| !ids.is_empty())
            };
            let found = if let Token::Name(name) = token {
                self.find(name).or_else(|| singular(name))
            } else {
                None
            };
            let is_noun = [FILLERS, TEXTS, PAIRS, NODES].iter().any(|words| is_among(words, &word));
            match found.filter(|_| !is_article && word != "nodes") {
                // In "the strings of words" and "the points in grid", only the last is a name.
                Some(_)
                    if is_noun
                        && all.get(at + 1).is_some_and(|it| ["of", "in"].contains(&it.word())) =>
                {
                    nouns.push(word)
                }
                // One place of a list is not the list.
                Some((_, indices)) if !indices.iter().all(|it| regex!("^[a-z]+$").is_match(it)) => {
                    return None;
                }
                Some((ids, _)) => named
                    .extend(ids.into_iter().filter(|id| !named.contains(id)).collect::<Vec<_>>()),
                None if is_noun => nouns.push(word),
                None => return None,
            }
        }
        let is_value = |id: &Id| !matches!(self.model[*id].kind, Kind::Size { of: None });
        // As in "the n integers".
        let is_count = |id: &Id| {
            !self.model.is_plural(*id)
                && named.len() == 1
                && all.last().is_some_and(|it| it.word().ends_with('s') && it.word().len() > 4)
                && !self.model.is_call
        };
        let named =
            Vec::from_iter(named.iter().copied().filter(|id| is_value(id) && !is_count(id)));
        if named.is_empty() { self.meant_by(&nouns) } else { Some(named) }
    }

    fn meant_by(&self, nouns: &[String]) -> Option<Vec<Id>> {
        let model = self.model;
        let has = |words: &str| nouns.iter().any(|noun| is_among(words, noun));
        let among = |is_wanted: &dyn Fn(Id) -> bool| {
            let near = Vec::from_iter(self.context.iter().copied().filter(|&id| is_wanted(id)));
            if near.is_empty() {
                model.fields().into_iter().filter(|&id| is_wanted(id)).collect()
            } else {
                near
            }
        };
        let ids = match () {
            _ if has(TEXTS) => among(&|id| model[id].text_length().is_some()),
            _ if has(NODES) && model.is_call => model.called("nodes"),
            _ if has(PAIRS) => {
                let ids = among(&|id| model.is_plural(id));
                let rows = model.rows_of(*ids.first()?).map(|it| it.variables());
                let is_one_kind =
                    rows.map_or(ids.len() == 1, |rows| ids.iter().all(|id| rows.contains(id)));
                ids.into_iter().take(2).filter(|_| is_one_kind).collect()
            }
            _ if self.context.is_empty() => {
                Some(among(&|id| model.is_plural(id))).filter(|it| it.len() == 1)?
            }
            _ => self.context.into(),
        };
        (!ids.is_empty()).then_some(ids)
    }

    /// The numbers that `text` names.
    pub fn quantities(&self, text: &str) -> Option<Vec<Expr>> {
        let over_all = regex!(OVER_ALL_TESTS);
        let (is_total, text) = (over_all.is_match(text), &*over_all.replace_all(text, ""));
        let text = regex!(r",? and (?:the )?sum |, the sum ").replace_all(text, "; sum ");
        let parts = text.split("; ").map(|part| self.quantity(part, is_total));
        Some(parts.collect::<Option<Vec<_>>>()?.concat())
    }

    fn quantity(&self, text: &str, is_total: bool) -> Option<Vec<Expr>> {
        let of = regex!(
            r"(?i)^(?:both )?(?:the |their |its )?(?:((?:total |overall )?sums?(?: of(?: all)?(?: the)?(?: values(?: of)?)?)?|total|summary|combined|overall)|(?:string |array )?(lengths?|sizes?)(?: of)?|(?:number|amount) of(?: the)? ([a-z]+)(?: (?:in|of))?|(absolute values? of))(?: (.*))?$"
        );
        let Some(found) = of.captures(text.trim()).filter(|_| text.len() < 120) else {
            let formulas = expressions(&regex!("(?i)^both | values$").replace_all(text, ""))
                .and_then(|all| all.iter().map(|it| self.meanings(it)).collect::<Option<Vec<_>>>());
            return formulas
                .map(|all| all.concat())
                .or_else(|| Some(self.variables(text)?.into_iter().map(Expr::Value).collect()));
        };
        let rest = found.get(5).map_or("", |it| it.as_str());
        let lengths = || {
            let named = self.model.called(&format!("{}.length", rest.trim_start_matches("the ")));
            let length = |id| self.length_of_whole(id);
            let lengths = if named.is_empty() {
                self.variables(&rest.replace('|', ""))?
                    .into_iter()
                    .map(length)
                    .collect::<Option<_>>()?
            } else {
                named
            };
            Some(Vec::from_iter(lengths.into_iter().map(Expr::Value)))
        };
        match (found.get(1), found.get(2), found.get(3).map(|it| it.as_str())) {
            (Some(_), ..) => {
                let is_list = |it: &Expr| matches!(it, Expr::Value(id) if self.model[*id].size.is_some() && self.model.rows_of(*id).is_none());
                let sum = |it: Expr| {
                    Expr::Call(if is_list(&it) && !is_total { "sum" } else { "total" }, vec![it])
                };
                // Of "the total number of nodes", there is only one.
                let parts = self.quantity(rest, false)?.into_iter();
                Some(
                    parts
                        .map(|it| {
                            if self.model.is_call && rest.starts_with("number") {
                                it
                            } else {
                                sum(it)
                            }
                        })
                        .collect(),
                )
            }
            (_, Some(_), _) => lengths(),
            (.., Some("nodes" | "node")) if self.model.is_call && rest.is_empty() => {
                Some(self.model.called("nodes.length").into_iter().map(Expr::Value).collect())
            }
            (.., Some("nodes" | "node" | "elements" | "characters" | "letters"))
                if self.model.is_call =>
            {
                lengths()
            }
            (.., Some(noun)) => Some(vec![Expr::Value(
                self.model.called(&format!("number of {}", noun.get(..4)?)).pop()?,
            )]),
            _ => Some(
                self.quantity(rest, false)?
                    .into_iter()
                    .map(|it| Expr::Call("abs", vec![it]))
                    .collect(),
            ),
        }
    }
}
