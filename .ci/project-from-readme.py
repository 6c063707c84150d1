"""Writes a Maven project in the current folder from a README's snippets, and prints its main classes."""

import re
import sys
from pathlib import Path

readme = Path(sys.argv[1]).read_text(encoding="utf-8")


def snippets(language):
    return re.findall(rf"^```{language}\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)


dependencies = "".join(xml for xml in snippets("xml") if "<dependency>" in xml)
pom = Path(__file__).with_name("outside-pom.xml").read_text(encoding="utf-8")
Path("pom.xml").write_text(pom.replace("<!-- README -->", dependencies), encoding="utf-8")

programs = []
for java in snippets("java"):
    name = re.search(r"\bclass (\w+)", java).group(1)
    folder = Path("src", "test" if name.endswith("Test") else "main", "java")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.java").write_text(java, encoding="utf-8")
    if " main(" in java:
        programs.append(name)

if not programs:
    sys.exit("The README has no program that uses an adapter.")
print(*programs)
