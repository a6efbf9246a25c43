"""Stock phrases of prose, in English and Chinese.

Phrases are sought in a sentence whose formulas have been replaced by marks. In these patterns `§`
stands for such a mark, and `字` for any Chinese character.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property

INLINE, DISPLAY = "\ue000", "\ue001"
# Any letter past the Latin, Greek and Cyrillic ones: the range of Chinese compiles slowly.
HAN = r"[^\W\x00-\u04ff]"


class Cue(Enum):
    """What the words before a formula say about it."""

    NONE = auto()
    DEFINITION = auto()
    ASSUMPTION = auto()
    REQUIREMENT = auto()  # binds whatever is still free to choose: "weights such that …"
    CONDITION = auto()  # holds within its sentence
    CONSEQUENCE = auto()


class Phrase:
    """A pattern that is compiled on first use: most notes need few, and compiling is slow."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern.replace("§", f"[{INLINE}{DISPLAY}]").replace("字", HAN)

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.IGNORECASE)

    def search(self, text: str, *span: int) -> re.Match[str] | None:
        return self._compiled.search(text, *span)

    def match(self, text: str, *span: int) -> re.Match[str] | None:
        return self._compiled.match(text, *span)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._compiled.fullmatch(text)

    def finditer(self, text: str, *span: int) -> Iterator[re.Match[str]]:
        return self._compiled.finditer(text, *span)

    def split(self, text: str) -> list[str]:
        return self._compiled.split(text)


def _either(english: str, chinese: str) -> Phrase:
    """English phrases are whole words, and may be broken across lines."""
    words = english.replace(" ", r"\s+")
    # The two lookaheads spare most places a try at each phrase.
    return Phrase(rf"(?=\w)(?:(?<![A-Za-z-])(?:{words})(?![A-Za-z])|(?=字)(?:{chinese}))")


CUES = {
    Cue.DEFINITION: _either(
        r"let|defin(?:e|es|ed|ing)|definition(?=\W*(?::|§))|denot(?:e|es|ed|ing)|writ(?:e|ing)"
        r"|put|set|where|call(?:ed)?",
        r"若记|(?<!笔)记|令|(?<!根据)(?<!由)定义|其中|表示",
    ),
    Cue.ASSUMPTION: _either(
        r"assum(?:e|es|ed|ing)|suppos(?:e|ing)|(?<!by\s)(?<!the\s)assumptions?(?=[\s\d.]*:)",
        r"(?<![据由原性拟立择述上些该此条典夫])(?:假设|假定)(?![下法的可知检])|(?<![假建])设(?![定计])",
    ),
    Cue.REQUIREMENT: _either(
        r"such that|chosen so that|subject to|s\.t\.|satisf(?:y|ies|ying)|requir(?:e|es|ing)"
        r"|solving the equation"
        r"|with|having|(?:constraints?|restrictions)(?: (?:for|on)(?: [a-z]+){1,4}(?=\s*§))?",
        r"使得|满足|要求|约束",
    ),
    Cue.CONDITION: _either(
        r"if|iff|when|whenever|unless|provided|setting|(?:at|for|substituting)(?=\s*§)"
        r"|in the case|whether|the (?:condition|restriction)(?=\s*§)",
        r"当且仅当|如果|假如|若(?![记干])|(?<![应相适恰])当(?![然作])",
    ),
    Cue.CONSEQUENCE: _either(
        r"then|thus|hence|therefore|(?<!chosen\s)so|gives?|giving|yields?|implies|follows|leaves"
        r"|becomes?|get|obtain|find|show[sn]?|see that|we have|because|since|recall|note that"
        r"|(?:recogni[sz]|observ|notic|verify|check)(?:e|ing)? that"
        r"|theorem|lemma|corollary|claim",
        r"则|那么|于是|因此|所以|从而|可知|故|因为|由于|时[,，]?|定理|(?<!使)得到?",
    ),
}
# What may stand between a cue and its formula: a few words, and earlier items of a list.
_FEW_WORDS = r"(?:[\s,:：，]*[A-Za-z'-]+){0,3}|[\s,:：，]*字{1,6}"
_JOINT = r"[\s,，、;]*(?:(?:and|or|that|i\.e\.|即|且|和|或|并且)[\s,，]*){0,2}"
LEADS_STRAIGHT_ON = Phrase(rf"(?:{_FEW_WORDS})[\s,:：，]*(?:§{_JOINT})*§?")
ENDS_A_CONDITION = Phrase(
    r"(?:§\s*[,，:：;；]|(?:\s[a-z'-]+){2}(?<!example)(?<!instance)(?<!addition),)"
    r"(?!\s*(?:and|or|i\.e\.|that is|即|且|或))"
)
CONDITION_AFTER = Phrase(r"\s*时")
# A formula that is held up as a mistake, wished for or asked about is not claimed.
DISOWNS = _either(
    r"(?:(?:not (?:always |generally )?(?:true|the case)|false|wrong|incorrect|tempting|mistake"
    r"|misconception)(?: (?:is|to|think|believe|claim|write|say|conclude|assume|that))+"
    r"|(?:not|cannot|never) (?:follow|imply|mean|say|conclude|write)(?: that)?"
    r"|true or false|(?:error|mistake|wrong) (?:in|with)|want|wish|would like|ideally"
    r"|(?:people|students|many|some|might|may) (?:believe|think|guess|expect)(?: that)?)"
    r"(?=[\s,:?]*§)",
    r"(?:误以为|误认为|不能(?:推出|得到|认为|写成)|并不意味着|错误地\w{0,3}|希望)(?=[\s:：]*§)",
)
DISOWNS_AFTER = Phrase(
    r"[\s,，]*(?:(?:(?:which|but this|and this)\s+)?(?:is|would be)\s+(?:clearly\s+)?"
    r"(?:false|wrong|incorrect|not (?:true|right|correct)|absurd|impossible|a contradiction)"
    r"|a contradiction|does not hold|fails\b|是错误?的|不成立|矛盾)"
)
# Words that put the formulas of the next paragraph up for judgement.
QUIZ = _either(
    r"which (?:one )?of (?:the following|these)|true or false"
    r"|(?:find|spot) the (?:errors?|mistakes?)",
    r"[下以][列下]字{0,8}(?:正确|错误|成立)|判断(?:正误|对错)",
)
# Over or under =: asymptotically, up to a constant, in law, in probability, or in question.
QUALIFIED_SIGN = Phrase(r"\A(?:\\[a-z]+|[\s{])*(?:[acdp+?]|asy\w*|appr\w*|const\w*)[\s}.]*\Z")
QUESTION = Phrase(r"\A\s*(?:is|are|does|do|must|can)\b[^?]*\?|(?:是否|吗)[^？?]*[？?]")
APPROXIMATE = _either(
    r"approx\w*|asymptotic\w*|asy|roughly|(?:for|in) (?:\w+ )?large|central limit|CLT",
    r"近似|渐[近进]|大样本|充分大|足够大|中心极限",
)
APPROXIMATE_SIGN = Phrase(r"\b(?:a|appr\w*|asy\w*|c?dot|bullet)\b|\A\W*\.\W*\Z")  # over a ~
# Words that confine the rest of their sentence to a case which no formula states.
PREMISE = _either(
    r"(?<!even\s)(?:if|when|whenever|unless|without)"
    r"(?! (?:we|you|one|loss|[a-z]+ing)\b)(?: [a-z'-]+){1,40}(?=[^,:.]{0,20}[,:])"
    r"|(?:for|with|in)(?: an?)?(?: (?!(?:the|any|all|each|every|our|this|these|an?)\b)[a-z-]+){1,2}"
    r" (?:data|variables?|regressors?|predictors?|covariates?|designs?|populations?)(?=\s*(?:,|§))"
    r"|an? (?:[a-z-]+ ){1,3}(?:means|implies)|would (?:have|be|get|give)",
    r"(?<![应相适恰])当(?![然作])字{2,15}时"
    r"|对于字{2,6}的数据|(?:如果|若(?![记干]))字{2,15}(?=[,，])",
)
# Words for a property that no fact records. They bear on their sentence, and on the next.
SPECIAL_CASE = _either(
    r"by (?:symmetry|stationarity|exchangeability|orthogonality|construction of)|commute"
    r"|(?:has|have|contains?|includes?|including|with|is) an? (?:intercept|constant term)"
    r"(?=[\s,]*(?:§|so|then|we|the|term))|(?:has|contains?|includes?|is) a column of ones"
    r"|square(?:,| and)? (?:invertible|non-?singular)|(?:just|exactly)[-\s]identified"
    r"|(?:blocks|columns|regressors|predictors|covariates) (?:are|be) (?:\w+ )?orthogonal"
    r"|orthogonal (?:design|regressors|predictors|columns)|orthonormal|diagonal matrices"
    r"|perpendicular|saturated|orthogonali[sz]\w+|unit (?:length|norm)"
    r"|(?<!un)balanced|(?:equal|same) (?:sample |group )?sizes?|equal weights|equally spaced"
    r"|truncated|censored|(?:uniform|flat|improper|non-?informative) prior|fair (?:coin|die)"
    r"|at the (?:sample )?mean|for large|in the limit|to (?:first|second|leading) order"
    r"|delta[-\s]method|Taylor|approximat(?:e|ely|ion)|asymptotic\w*|rare events"
    r"|(?:with|and) precision|in the (?!general|usual|present|same)[a-z-]+ case"
    r"|(?:ignor|neglect|dropp|omitt)ing|up to (?:an? )?(?:additive|constants?|terms|a factor)",
    r"对称性|可交换|含有?(?:截距|常数)项|恰好识别|正交设计|等间距|样本量相[等同]|截断|忽略|略去"
    r"|近似|渐[近进]|泰勒|精度为",
)
SUPPOSES = Phrase(
    r"\W*(?:(?:now|next|further|also|we|let us|let's)[\s,]+){0,3}(?:assume|suppose)\b"
    r"(?:[\s,]+[a-z'-]+){3,20}(?=\s*\.)"
)
AS_ASSUMED = _either(
    r"assumptions?|conditions? (?:hold|are)|model (?:holds|is (?:correct|true|right))",
    r"假[设定]|模型正确",
)
PREMISE_AFTER = Phrase(
    r"[\s,]*((?:(?:only|exactly)\s+)?(?:if|when|whenever|unless)(?!\s+(?:we|you|one)\b)"
    r"(?:\s+[a-z'-]+){2,12})(?=\s*[,.;])"
)
NO_INTERCEPT = _either(
    r"through (?:the origin|zero)|(?<!which\shas\s)(?:no|without an) intercept", r"过原点|无截距"
)
MORE_REGRESSORS = _either(
    r"multiple(?: linear)? regression|(?:two|three|several) (?:predictors|regressors)",
    r"[多二]元(?:线性)?回归",
)
_OTHER_DATA = _either(
    r"special case|(?:reduced|restricted|null) model|perfect(?:ly)? (?:fit|linear)\w*"
    r"|(?:is|are|been|be) (?:mean[-\s])?(?:cente?red|standardi[sz]ed|demeaned)(?! (?:at|on|around))"
    r"|reverse regression|regressing § on §"
    r"|cent(?:e?r)(?:ing|ed (?:data|model|regressors?|predictors?|variables?))"
    r"|standardi[sz](?:ing|ed (?:data|regressors?|predictors?|variables?))|rescal\w+"
    r"|replac(?:e|ing) § (?:by|with)"
    r"|(?:dummy|binary|indicator) (?:regressor|predictor|variable)s?|two groups",
    r"特殊情[形况]|完全拟合|中心化|标准化(?:的|后|变量|数据)|虚拟变量",
)
# Words that turn to another fit, for their paragraph. In a heading, for its section.
OTHER_FITS = Phrase("|".join(p.pattern for p in (NO_INTERCEPT, MORE_REGRESSORS, _OTHER_DATA)))
UNDER_NULL = _either(
    r"under (?:the null|§)|null(?:\s+hypothesis)?\s+(?:is\s+true|holds)",
    r"原假设(?:\s*§\s*)?(?:成立|为真|下)|[在当若]\s*§\s*(?:成立|为真|下)",
)
STATIONARY = _either(
    r"first[-\s]order conditions?|normal equations?"
    r"|derivatives?\s+(?:\w+\s+){0,2}(?:vanish\w*|zero)"
    r"|set(?:ting)?\s+(?:\S+\s+){1,8}zero",
    r"一阶条件|正规方程|导数?\w{0,6}(?:为|等于)\s*[零0]",
)
PROOF = Phrase(r"[\W_]*(?:proof|证明|推导)[\s_\]]*(?:[:：.]|\Z)")
THEOREM = Phrase(r"[\W_]*(?:theorem|proposition|lemma|corollary|定理|命题|引理)[\s\d._]*[:：.(（]")
# Words after which a second formula for a name need not equal the first.
ANOTHER_CASE = _either(
    r"otherwise|cases?|alternative(?:ly)?|instead|whereas|in contrast|similarly|analogous\w*"
    r"|correcting|adjust\w+|approx\w*|up to|(?:dropp|ignor|neglect|omitt)ing"
    r"|the other|second (?:root|solution)",
    r"否则|另一|类似|同理|近似|忽略|略去|情[形况]",
)
REVISED = _either(
    r"correct(?:ing|ion|ed for)|adjust\w+|instead|alternative(?:ly)?|redefin\w+", r"修正|校正|改用"
)
MONOTONE = Phrase(r"\s*(?:is|be)\s+(?:an?\s+)?strictly\s+(?:monotonic\w*\s+)?(in|de)creasing")
LAWS = _either(r"densit(?:y|ies)|distributions?|random variables?|mass functions?", r"密度|分布")
SPECIAL_LAW = _either(
    r"independen\w+|uniform\w*|Markov|symmetr\w+|exchangeab\w+|deterministic\w*|identical\w*"
    r"|degenerate|same distribution|equally",
    r"独立|均匀|马尔[可科]夫|对称|同分布",
)
MASSES = _either(r"mass functions?|pmf", r"分布律|质量函数")
DENSITIES = _either(r"densit(?:y|ies)|pdf|continuous", r"密度|连续")
GENERAL_RULE = _either(r"for\s+(?:any|all|two|arbitrary)|in general", r"对于?任[意何]|对于两")
MODEL = _either(
    r"model|regression|suppose|assume|consider|follows?|take|let", r"模型|回归|假设|考虑|设"
)
LEAST_SQUARES = _either(
    r"simple(?:\s+linear)?\s+regression|least[-\s]squares|OLS", r"一元线性回归|最小二乘"
)
OTHER_METHODS = _either(
    r"(?:weighted|generali[sz]ed|total|stage) least|WLS|GLS|2SLS|ridge|lasso|instrument\w*"
    r"|Bayes\w*|omitt\w+|through the origin|no intercept|without an intercept",
    r"加权|广义|岭回归|工具变量|贝叶斯|遗漏变量|过原点",
)

# Phrases that give a variable a property.
PROPERTIES = {
    "iid": _either(
        r"i\.?i\.?d\.?|independent(?:ly)?,?\s+(?:and\s+)?identically distributed|random sample",
        r"独立同分布|随机样本",
    ),
    "independent": _either(
        r"(?<!linearly\s)(?<!pairwise\s)(?<!conditionally\s)independent"
        r"(?!\s+(?:of|variables?|columns|rows|given))",
        r"(?<!线性)(?<!两两)(?<!条件)独立(?!变量|于)",
    ),
    "uncorrelated": _either(
        r"uncorrelated(?!\s+with)|pairwise independent", r"不相关|不序列相关|两两独立"
    ),
    "jointly normal": _either(r"jointly\s+(?:normal|Gaussian)", r"联合正态"),
    "normal": _either(
        r"(?<!jointly\s)(?<!approximately\s)(?<!asymptotically\s)"
        r"(?:normal(?:ly\s+distributed)?|Gaussian)(?!\s+equations?)",
        r"(?<!近似)服从正态分布",
    ),
    "fixed": _either(
        r"fixed|non-?random|non-?stochastic|deterministic|constants?(?!\s+(?:variance|term))",
        r"非随机|固定|常数(?!项)",
    ),
    "positive": _either(r"positive(?!\s+(?:semi|def|root|corr))", r"正数|为正(?![态规交定相比确])"),
    "real": _either(r"real(?:\s+numbers?)?", r"实数"),
    "random": _either(r"random variables?", r"随机变量"),
    "mean zero": _either(
        r"mean\s+(?:zero|0)|zero[-\s]mean", r"均值为\s*[零0]|零均值|期望为\s*[零0]"
    ),
}
VALUE_FOLLOWS = {
    "mean": Phrase(
        r"(?:\b(?:with|of|have|has|and|common)\s+(?:mean|expectation)|(?:均值|期望)为)\s*\Z"
    ),
    "variance": Phrase(
        r"(?:\b(?:with|of|have|has|and|common|constant|equal)\s+variance|方差为)\s*\Z"
    ),
}
CLAUSE_END = Phrase(r"[,;，；]|\s(?:and|but)\s")
DENIED = _either(
    r"not|no|neither|nor|never|without|non|whether|[a-z]*n't", r"不|非(?!随机)|未|是否|没有"
)
PREDICATE = _either(r"is|are|be|being|as|remain", r"是|为|相互|彼此|服从|之间")
JOINS_NAMES = Phrase(r"\s*(?:[,，、]|,?\s*and|[和与及])?\s*")
NEXT_WORDS = Phrase(r"[\s,]*(?:[A-Za-z.-]+[\s,]+){0,2}[A-Za-z]+|字{1,6}")
ERRORS = _either(r"errors?|disturbances?|noise", r"误差|扰动|干扰")
OBSERVATIONS = _either(r"observations", r"观测值")
REGRESSORS = _either(r"regressors?|covariates?|predictors?|design", r"(?<!被)解释变量|自变量")

# Words that call a model's assumptions into question for the rest of their section.
DOUBTS = _either(
    r"hetero[sc]k?[ck]?edastic\w*|autocorrelat\w+|serial(?:ly)?\s+correlat\w+|correlated errors"
    r"|errors are correlated|unequal variances?|non-?normal\w*|endogen\w+",
    r"异方差|自相关|(?<!不)序列相关|内生性",
)
ENDOGENOUS = _either(r"endogen\w+|instrumental|instruments?", r"内生性|工具变量")
MATRICES = _either(r"matri(?:x|ces)|vectors?|transpose", r"矩阵|向量|转置")
