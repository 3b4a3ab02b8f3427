//! What the TeX commands of bibliographies print.

#[derive(Clone, Copy)]
pub(super) enum Command {
    Text(&'static str),
    /// A combining mark for the next letter.
    Accent(char),
    /// A change of typeface or layout, which plain text does without.
    Style,
    /// Its first argument is not printed.
    Hidden,
    Raised,
    /// Its argument is printed between these.
    Around(&'static str, &'static str),
    Url,
    /// A URL, and then the words for it.
    Link,
}

/// Each is a command's name, `=`, and what it prints.
const TEXTS: &str = "i=ı j=ȷ l=ł L=Ł o=ø O=Ø aa=å AA=Å ae=æ AE=Æ oe=œ OE=Œ ss=ß SS=SS dh=ð DH=Ð \
    dj=đ DJ=Đ ng=ŋ NG=Ŋ th=þ TH=Þ textschwa=ə textglotstop=ʔ &=& %=% $=$ #=# _=_ {={ }=} \
    textbackslash=\\ backslash=\\ textbraceleft={ textbraceright=} textasciitilde=~ sim=~ \
    textasciicircum=^ textasciigrave=` textasciiacute=´ textless=< textgreater=> textbar=| \
    textunderscore=_ textdollar=$ textampersand=& textpercent=% slash=/ textquotesingle=' \
    textquotedbl=\" dq=\" textquoteleft=‘ textquoteright=’ lq=‘ rq=’ textquotedblleft=“ \
    textquotedblright=” glqq=„ grqq=“ glq=‚ grq=‘ quotedblbase=„ guillemotleft=« guillemotright=» \
    guillemetleft=« guillemetright=» flqq=« frqq=» og=« fg=» guilsinglleft=‹ guilsinglright=› \
    textendash=– textemdash=— hyphen=- bibrangedash=– ldots=… dots=… textellipsis=… \
    textexclamdown=¡ textquestiondown=¿ S=§ textsection=§ P=¶ textparagraph=¶ dag=† textdagger=† \
    ddag=‡ textbullet=• textperiodcentered=· cdot=· copyright=© textcopyright=© textregistered=® \
    texttrademark=™ pounds=£ textsterling=£ euro=€ texteuro=€ textyen=¥ textcent=¢ textdegree=° \
    degree=° circ=° prime=′ textprime=′ textordmasculine=º textordfeminine=ª textnumero=№ \
    textonehalf=½ textonequarter=¼ textthreequarters=¾ times=× texttimes=× div=÷ pm=± textpm=± \
    le=≤ leq=≤ ge=≥ geq=≥ ne=≠ neq=≠ approx=≈ infty=∞ to=→ rightarrow=→ leftarrow=← langle=⟨ \
    rangle=⟩ ast=* textasteriskcentered=* textmu=µ TeX=TeX LaTeX=LaTeX BibTeX=BibTeX alpha=α \
    beta=β gamma=γ delta=δ epsilon=ε varepsilon=ε zeta=ζ eta=η theta=θ iota=ι kappa=κ lambda=λ \
    mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ varsigma=ς tau=τ upsilon=υ phi=φ varphi=φ chi=χ psi=ψ \
    omega=ω Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Upsilon=Υ Phi=Φ Psi=Ψ Omega=Ω";

const STYLES: &str = "em it bf sc sl rm sf tt emph textit textbf textsc textsl textrm textsf \
    texttt textup textmd textnormal text itshape bfseries scshape slshape upshape rmfamily \
    sffamily ttfamily normalfont underline uline mbox hbox mathrm mathit mathbf mathsf mathcal \
    ensuremath mkbibemph mkbibitalic mkbibbold textsubscript relax protect small footnotesize \
    large Large NoCaseChange autocap nobreak allowbreak unskip xspace noindent textgreek - / @ ! ( )";

const SPACES: &str = ", ; : \\ space quad qquad enspace thinspace nobreakspace addspace par \
    newline newblock linebreak";

pub(super) fn command(name: &str) -> Option<Command> {
    let among = |names: &str| names.split(' ').any(|known| known == name);
    Some(match name {
        "`" => Command::Accent('\u{300}'),
        "'" => Command::Accent('\u{301}'),
        "^" => Command::Accent('\u{302}'),
        "~" => Command::Accent('\u{303}'),
        "=" => Command::Accent('\u{304}'),
        "u" => Command::Accent('\u{306}'),
        "." => Command::Accent('\u{307}'),
        "\"" => Command::Accent('\u{308}'),
        "h" => Command::Accent('\u{309}'),
        "r" => Command::Accent('\u{30a}'),
        "H" => Command::Accent('\u{30b}'),
        "v" => Command::Accent('\u{30c}'),
        "d" | "textsubdot" => Command::Accent('\u{323}'),
        "c" => Command::Accent('\u{327}'),
        "k" | "textpolhook" => Command::Accent('\u{328}'),
        "textcommabelow" => Command::Accent('\u{326}'),
        "b" | "textsubbar" => Command::Accent('\u{331}'),
        "t" => Command::Accent('\u{361}'),
        "textsuperscript" | "mkbibsuperscript" => Command::Raised,
        "mkbibquote" | "enquote" | "textquote" => Command::Around("“", "”"),
        "mkbibparens" => Command::Around("(", ")"),
        "mkbibbrackets" => Command::Around("[", "]"),
        "url" | "path" | "nolinkurl" => Command::Url,
        "href" => Command::Link,
        "noopsort" | "noop" | "SortNoop" | "sortnoop" | "vphantom" | "hphantom" | "hspace"
        | "vspace" | "index" | "label" | "selectlanguage" | "foreignlanguage" | "textcolor" => {
            Command::Hidden
        }
        _ if name.trim().is_empty() || among(SPACES) => Command::Text(" "),
        _ if among(STYLES) => Command::Style,
        _ => Command::Text(
            TEXTS.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?,
        ),
    })
}

/// Whether a command prints a letter within a word, as `\o` does.
pub(super) fn is_letter(text: &str) -> bool {
    let mut letters = text.chars();
    let is_latin = |letter: char| letter.is_alphabetic() && letter < 'ʹ';
    letters.next().is_some_and(is_latin) && letters.next().is_none()
}

/// An accent with no letter under it.
pub(super) fn alone(mark: char) -> Option<char> {
    "`´^~¯".chars().nth((mark as usize).checked_sub(0x300)?)
}
