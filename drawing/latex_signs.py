"""How LaTeX spells the signs that the demos use."""

import unicodedata

NAMED = """
    ×times ·cdot ÷div ±pm ≤le ≥ge ≠ne ≈approx ≡equiv ∝propto ∼sim ∞infty √surd ∂partial ∇nabla ∫int ∏prod ∑sum
    ←leftarrow →rightarrow ↔leftrightarrow ↑uparrow ↓downarrow ⇒Rightarrow ⇔Leftrightarrow ↦mapsto
    ⟨langle ⟩rangle ⌈lceil ⌉rceil ⌊lfloor ⌋rfloor ‖| ∧wedge ∨vee ¬neg ⊕oplus ⊙odot ⊤top ⊥perp
    ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∅emptyset ∀forall ∃exists ●bullet ★star ✓surd ✗times
    ▲uparrow ▼downarrow
    αalpha βbeta γgamma δdelta εvarepsilon ηeta θtheta κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau
    φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΠPi ΣSigma ΦPhi ΨPsi ΩOmega
"""
MATHS = {entry[0]: "\\" + entry[1:] for entry in NAMED.split()} | {"−": "-", "′": "'", "°": r"^\circ"}


def small(command: str, signs: str) -> dict[str, str]:
    return {sign: f"\\{command}{{{unicodedata.normalize('NFKC', sign).replace('−', '--')}}}" for sign in signs}


LATEX_FOR = str.maketrans(
    {sign: rf"\ensuremath{{{{{command}}}}}" for sign, command in MATHS.items()}
    | small("textsuperscript", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ")
    | small("textsubscript", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₜ")
    | {sign: "\\" + sign for sign in "#$%&_{}"}
    | {sign: "{" + sign + "}" for sign in "[]<>-`'\","}  # no optional arguments, and no ligatures
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "…": r"\dots{}"}
)


def lacks_glyph(sign: str) -> bool:
    """In pdfLaTeX's T1 fonts."""
    return (sign > "ž" and sign not in "“”‘’–—€") or sign in "ĦħĸĿŀŉŦŧ"
