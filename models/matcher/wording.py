"""The words that change what a sentence claims. Each pattern reads a `Statement`'s plain words."""

import re


def any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


QUESTION = re.compile(
    r"^(?:(?:and|but|so|well) )?(?:(?:why|how|what|when|where|who) )?"
    r"(?:is|are|was|were|do|does|did|has|have|had|will|would|can|could|should)\b"
)
_SPEECH = (
    "say|says|said|saying|told|tells|telling|claims?|claimed|claiming|insists?|insisted|argues?"
    "|argued|brags?|bragged|boasts?|boasted|repeats?|repeating|wrote|tweeted"
)
REPORTED = any_of(
    rf"(?<!\bi )(?<!\bwe )(?<!as you )(?<!\bi am )(?<!\bi have )(?<!\bi will )(?<!let me )"
    rf"(?<!let me just )(?:{_SPEECH}|tell)"
    r"|according to|accus\w+|alleg\w+|pretend\w*|supposedly|reportedly|so called|quote"
    r"|(?:you|he|she|they|some|people) (?:\w+ )?(?:believes?|hear|heard|thinks?)"
    r"|the (?:idea|notion|story|rumou?r|line|charge|suggestion) that"
)
# A checked claim may report speech in more ways than would make a spoken one doubtful.
ABOUT_SPEECH = any_of(
    rf"{REPORTED.pattern}|{_SPEECH}|call(?:s|ed|ing)?|word|describ\w+|label\w*|compar\w+|liken\w+"
    r"|den(?:y|ies|ied|ier)|silent|talk\w*"
)
INTRODUCES_QUOTE = re.compile(
    rf"\b(?:{_SPEECH}|quote|words)(?: is)?(?: this| the following| you)?$"
)
DISPUTED = any_of(
    "lie|lies|lying|lied|false|falsely|untrue|wrong|myth|nonsense|hoax|ridiculous|baloney|malarkey"
    "|fiction|fantasy|absurd|bogus|fake|phony|laughable|rubbish|joke|fairy tale|misleading"
    "|deny|denies|denied|reject the|dispute|not (?:true|the case|so|accept|buy|believe|think|sure)"
    "|never said|not say|no (?:evidence|proof|truth|way)|debunked|made up|smear|doubt|yeah right"
)
CONDITIONAL = any_of(
    r"if(?! you (?:\w+ ){0,2}look)|unless|suppose|imagine|whether|might|may|maybe|perhaps"
    "|could(?! not)|assuming|(?<!half )(?<!twice )as long as|provided that|wish|risks?"
)
FUTURE = any_of(
    r"(?<!i )will|i will(?! (?:just )?(?:tell|say))|would|going to|plans? (?:to|on)|wants?"
    "|intends?|promis(?:e|es|ed)|pledg(?:e|es|ed)|hope|goal|aims?|let us|should|must|needs? to"
    r"|ought to|propos\w+|call(?:s|ing) for|pushing|talking about \w+ing|on track to"
    "|next (?:term|year)"
)
NEGATION = any_of(
    r"not(?! only| just)|never|no(?! \d| one .* than| \w+ .* than)|nobody|none|nothing|neither"
)
_OPPOSITES = [
    (
        "more|higher|highest|most|greater|greatest|larger|largest|bigger|biggest|high|above|top"
        "|best|better|fastest|longest|strongest|richest",
        "less|fewer|lower|lowest|least|fewest|smaller|smallest|low|below|bottom"
        "|worst|worse|slowest|shortest|weakest|poorest",
    ),
    (
        r"up|ris(?:e|es|en|ing)|rose|rais\w+|increas\w+|gr[eo]w\w*|add(?:s|ed|ing)?|gain\w*"
        r"|creat\w+|doubl\w+|tripl\w+|soar\w*|skyrocket\w*|hik\w+|boost\w*|expand\w*|jump\w*",
        r"down|f[ae]ll\w*|cuts?|cutting|decreas\w+|declin\w+|drop\w*|los(?:e|es|t|ing|s)|reduc\w+"
        r"|shr[aiu]nk\w*|slash\w*|lowered|halved|plummet\w*|eliminat\w+|destroy\w+",
    ),
    (
        r"vot\w+ (?:for|yes|to)|support\w*|backed|in favou?r|endors\w+|signed|approv\w+",
        r"against|vot\w+ no|oppos\w+|block\w+|veto\w*|reject\w+",
    ),
    (
        r"over(?= budget| \d)",
        r"under(?= budget| \d)",
    ),
    ("surplus", "deficit"),
    ("before|until", "after|since"),
    (r"import(?:s|ed|ing)?", r"export(?:s|ed|ing)?"),
    ("legal|legally", "illegal|illegally"),
]
DIRECTIONS = [(any_of(one), any_of(other)) for one, other in _OPPOSITES]
_UNITS = "hour|day|week|month|quarter|year|decade"
RATE = any_of(f"(?:a|an|per|every|each) (?:single )?({_UNITS})")
WHEN = any_of(f"(?:last|this|next) (?:{_UNITS}|spring|summer|fall|winter)")
MONTH = any_of("january|february|april|june|july|august|september|october|november|december")
HEDGE = any_of(r"(?:one of|some of|among|near) the (?:\w+ )?(?:\w+est|most|least|worst|top|bottom)")
ON_STAGE = any_of("i|me|my|mine|we|us|our|ours|you|your")
THIRD_PERSON = any_of("he|him|his|she|her|they|them|their")
NOW = any_of(
    "is|are|am|has|have|does|do|can|will|would|now|today|currently|still|ever|since|recent(?:ly)?"
    r"|(?:this|last|past|next) (?:\w+ )?(?:year|month|week|decade|quarter)s?|ago|record|history"
    "|so far|already|under (?:my|our)|my watch"
)
PAST = any_of(
    r"\w{2,}[^e]ed|was|were|had|did|said|made|took|gave|got|went|spent|paid|lost|won|cut|left|sent"
    r"|built|wrote|sold|fell|rose|grew|became|began|brought|came|ran|told|kept|met"
)
