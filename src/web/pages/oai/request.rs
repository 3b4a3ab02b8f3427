//! The six verbs, their arguments, and the ways to get them wrong.

use super::harvest::Harvest;

#[derive(Debug)]
pub enum Request<'a> {
    Identify,
    Formats,
    FormatsOf(&'a str),
    Sets,
    Record(&'a str),
    List { whole: bool, harvest: Harvest },
}

/// The protocol's errors, but for `noSetHierarchy`: the archive has sets.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(
        "Give one verb: Identify, ListMetadataFormats, ListSets, ListIdentifiers, ListRecords or GetRecord."
    )]
    BadVerb,
    #[error("{0}")]
    BadArgument(String),
    #[error("The archive did not give out this token. Begin the list again.")]
    BadResumptionToken,
    #[error("The only metadata format is oai_dc.")]
    CannotDisseminateFormat,
    #[error("The archive has no record with this identifier.")]
    IdDoesNotExist,
    #[error("No record matches these dates and this set.")]
    NoRecordsMatch,
    #[error("The record is deleted, so it has no metadata.")]
    NoMetadataFormats,
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadVerb => "badVerb",
            Self::BadArgument(_) => "badArgument",
            Self::BadResumptionToken => "badResumptionToken",
            Self::CannotDisseminateFormat => "cannotDisseminateFormat",
            Self::IdDoesNotExist => "idDoesNotExist",
            Self::NoRecordsMatch => "noRecordsMatch",
            Self::NoMetadataFormats => "noMetadataFormats",
        }
    }
}

struct OaiArguments<'a>(&'a [(String, String)]);

impl<'a> OaiArguments<'a> {
    fn count(&self, name: &str) -> usize {
        self.0.iter().filter(|(given, _)| given == name).count()
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    fn require(&self, name: &str) -> Result<&'a str, Refusal> {
        self.get(name).ok_or_else(|| Refusal::BadArgument(format!("This verb needs {name}.")))
    }

    /// Refuses any argument that is not one of these, or is blank or repeated.
    fn allow(&self, names: &[&str]) -> Result<(), Refusal> {
        for (name, value) in self.0.iter().filter(|(name, _)| name != "verb") {
            if !names.contains(&name.as_str()) {
                return Err(Refusal::BadArgument(format!("This request cannot have “{name}”.")));
            }
            if value.is_empty() || self.count(name) > 1 {
                return Err(Refusal::BadArgument(format!("Give {name} one value.")));
            }
        }
        Ok(())
    }

    fn require_dublin_core(&self) -> Result<(), Refusal> {
        let is_known = self.require("metadataPrefix")? == "oai_dc";
        if is_known { Ok(()) } else { Err(Refusal::CannotDisseminateFormat) }
    }

    fn harvest(&self) -> Result<Harvest, Refusal> {
        if let Some(token) = self.get("resumptionToken") {
            self.allow(&["resumptionToken"])?;
            return Harvest::resume(token).ok_or(Refusal::BadResumptionToken);
        }
        self.allow(&["metadataPrefix", "set", "from", "until"])?;
        // A bad date comes before a bad format, whose reply would echo the date.
        match Harvest::begin(self.get("set"), self.get("from"), self.get("until")) {
            Err(bad @ Refusal::BadArgument(_)) => Err(bad),
            harvest => self.require_dublin_core().and(harvest),
        }
    }
}

impl<'a> Request<'a> {
    pub fn parse(arguments: &'a [(String, String)]) -> Result<Self, Refusal> {
        let given = OaiArguments(arguments);
        match given.get("verb").filter(|_| given.count("verb") == 1) {
            Some("Identify") => given.allow(&[]).map(|()| Self::Identify),
            Some("ListMetadataFormats") => {
                given.allow(&["identifier"])?;
                Ok(given.get("identifier").map_or(Self::Formats, Self::FormatsOf))
            }
            Some("ListSets") => {
                given.allow(&["resumptionToken"])?;
                let token = given.get("resumptionToken");
                token.map_or(Ok(Self::Sets), |_| Err(Refusal::BadResumptionToken))
            }
            Some("GetRecord") => {
                given.allow(&["identifier", "metadataPrefix"])?;
                let identifier = given.require("identifier")?;
                given.require_dublin_core().map(|()| Self::Record(identifier))
            }
            Some("ListIdentifiers") => Ok(Self::List { whole: false, harvest: given.harvest()? }),
            Some("ListRecords") => Ok(Self::List { whole: true, harvest: given.harvest()? }),
            _ => Err(Refusal::BadVerb),
        }
    }
}
