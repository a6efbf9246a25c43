"""Stock phrases of prose, by language. A new language is one more entry in each table."""

import re
from enum import Enum, auto


class Cue(Enum):
    """What the words before a formula say about it."""

    NONE = auto()
    DEFINITION = auto()
    ASSUMPTION = auto()
    REQUIREMENT = auto()  # binds whatever is still free to choose: "weights such that …"
    CONDITION = auto()  # holds within its sentence
    CONSEQUENCE = auto()


def _either(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z-])(?:{english})(?![A-Za-z])|{chinese}", re.IGNORECASE)


CUES = {
    Cue.DEFINITION: _either(
        r"let|defin(?:e|es|ed|ing|ition(?=\W*[:\ue000\ue001]))|denot(?:e|es|ed|ing)|writ(?:e|ing)|put|set|where|call(?:ed)?",
        r"若记|(?<!笔)记|令|(?<!根据)(?<!由)定义|其中|表示",
    ),
    Cue.ASSUMPTION: _either(
        r"assum(?:e|es|ed|ing)|suppos(?:e|ing)|(?<!by )(?<!the )assumptions?(?=[\s\d.*]*:)",
        r"(?<![据由原性拟立述上些该此])(?:假设|假定)(?![下法的可知检])|(?<![假建])设(?![定计])",
    ),
    Cue.REQUIREMENT: _either(
        r"such that|chosen so that|subject to|s\.t\.|satisf(?:y|ies|ying)|requir(?:e|es|ing)|with|having|constraints?",
        r"使得|满足|要求|约束",
    ),
    Cue.CONDITION: _either(
        r"if|iff|when|whenever|unless|provided|setting|at(?=\s*[\ue000\ue001])|for(?=\s*[\ue000\ue001])|in the case|whether",
        r"当且仅当|如果|假如|若(?![记干])|(?<![应相适恰])当(?![然作])",
    ),
    Cue.CONSEQUENCE: _either(
        r"then|thus|hence|therefore|so(?! that)|(?<!chosen )so that|gives?|giving|yields?|implies|follows|leaves|becomes?"
        r"|get|obtain|find|show[sn]?|see that|we have|because|since|recall|note that|theorem|lemma|corollary|claim",
        r"则|那么|于是|因此|所以|从而|可得|得到|可知|解得|故|因为|由于|时[,，]?|定理|得",
    ),
}
ENDS_A_CONDITION = re.compile(
    r"[\ue000\ue001]\s*[,，:：;；](?!\s*(?:and|or|i\.e\.|that is|即|且|或))"
)
CONDITION_AFTER = re.compile(r"\s*时")
UNDER_NULL = _either(
    r"under (?:the null|[\ue000])|null (?:hypothesis )?(?:is true|holds)",
    r"原假设(?:\s*\ue000\s*)?(?:成立|为真|下)|在\s*\ue000\s*(?:成立|下)",
)
GENERAL_RULE = _either(r"for (?:any|all|two|arbitrary)|in general", r"对于?任[意何]|对于两")
MODEL = _either(
    r"model|regression|suppose|assume|consider|follows?|take|let", r"模型|回归|假设|考虑|设"
)

# Phrases that give a variable a property. The value is the kind of property.
PROPERTIES = {
    "iid": _either(
        r"i\.?i\.?d\.?|independent(?:ly)?,? (?:and )?identically distributed|random sample",
        r"独立同分布|随机样本",
    ),
    "independent": _either(
        r"(?<!linearly )(?<!pairwise )(?<!conditionally )independent(?! (?:of|variables?|columns|rows|given))",
        r"(?<!线性)(?<!两两)(?<!条件)独立(?!变量|于)",
    ),
    "uncorrelated": _either(
        r"uncorrelated(?! with)|pairwise independent", r"不相关|不序列相关|两两独立"
    ),
    "jointly normal": _either(r"jointly (?:normal|Gaussian)", r"联合正态"),
    "normal": _either(
        r"(?<!jointly )(?<!approximately )(?<!asymptotically )(?:normal(?:ly distributed)?|Gaussian)(?! equations?)",
        r"(?<!近似)服从正态分布",
    ),
    "fixed": _either(
        r"fixed|non-?random|non-?stochastic|deterministic|constants?(?! (?:variance|term))",
        r"非随机|固定|常数(?!项)",
    ),
    "positive": _either(r"positive(?! (?:semi|def|root|corr))", r"正数|为正"),
    "real": _either(
        r"real(?: numbers?| observations)?|arbitrary|data|points|observations", r"实数|数据"
    ),
    "random": _either(r"random variables?", r"随机变量"),
    "mean zero": _either(r"mean (?:zero|0)|zero[- ]mean", r"均值为\s*[零0]|零均值|期望为\s*[零0]"),
}
VALUE_FOLLOWS = {
    "mean": re.compile(
        r"(?:(?:with|of|have|has|and|common) (?:mean|expectation)|(?:均值|期望)为)\s*\Z"
    ),
    "variance": re.compile(
        r"(?:(?:with|of|have|has|and|common|constant|equal) variance|方差为)\s*\Z"
    ),
}
DENIED = _either(r"not|no|neither|nor|never|without|non|n't|whether", r"不|非(?!随机)|未|是否|没有")
PREDICATE = _either(r"is|are|be|being|as|remain", r"是|为|相互|彼此|服从|之间")
ERRORS = _either(r"errors?|disturbances?|noise", r"误差|扰动|干扰")
REGRESSORS = _either(r"regressors?|covariates?|predictors?|design", r"(?<!被)解释变量|自变量")

# Words that call a setting's assumption into question for the paragraph that holds them.
DOUBTS = _either(
    r"hetero[sc]k?[ck]?edastic\w*|autocorrelat\w+|serial(?:ly)? correlat\w+|correlated errors|errors are correlated"
    r"|unequal variances?|non-?normal\w*|endogen\w+",
    r"异方差|自相关|(?<!不)序列相关|内生性",
)
MATRICES = _either(r"matri(?:x|ces)|vectors?|transpose", r"矩阵|向量|转置")
