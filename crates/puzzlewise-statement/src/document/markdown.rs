//! Markdown, as HTML.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, html};

pub fn to_html(text: &str) -> String {
    // Codeforces writes three dollars for one.
    let text = &text.replace("$$$", "$");
    let options = Options::ENABLE_MATH | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut events, mut written) = (Vec::new(), 0);
    for (event, span) in Parser::new_ext(text, options).into_offset_iter() {
        match event {
            _ if span.end <= written => {}
            // A line of its own is most often a constraint of its own.
            Event::SoftBreak => events.push(Event::HardBreak),
            // The stars of `2*n` and `3*m` are no emphasis.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
                if text[..span.start].ends_with(|c: char| c.is_alphanumeric() || c == '"') =>
            {
                events.push(Event::Text(text[span.start..][..1].into()))
            }
            // HTML is often indented, even after a blank line.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
                if text[span.clone()].trim_start().starts_with('<') =>
            {
                events.push(Event::Html(text[span.clone()].into()));
                written = span.end;
            }
            // Some judges mark their samples so.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(ref info))) => {
                let part = ["input", "output"].into_iter().find(|it| info.starts_with(it));
                events
                    .extend(part.map(|part| Event::Html(format!("<h2>Sample {part}</h2>").into())));
                events.push(event);
            }
            _ => events.push(event),
        }
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    page
}
