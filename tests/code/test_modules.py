"""Each case is a set of invented manifests, and the modules and edges that they declare."""

from explainer.index.modules import Module, declared
from tests.code.projects import corpus, graph


def test_gradle():
    settings = """rootProject.name = 'kiln'
include ':app', ':core:data-test',
  ':moved', ':bare', ':gone' // , ':no'
project(':moved').projectDir = new File(settingsDir, 'libs/old')
"""
    app = """dependencies {
    implementation(projects.core.dataTest) // project(":computed")
    api project(path: ':moved')
    implementation(project(":bare"))
    files(project(":computed").buildDir)
}
evaluationDependsOn(project(":computed"))"""
    files = {
        "settings.gradle": settings,
        "build.gradle": "subprojects { dependencies { api project(':moved') } }",
        "app/build.gradle.kts": app,
    }
    empty = (
        "core/data-test/build.gradle libs/old/old.gradle bare/A.kt no/A.kt computed/build.gradle"
    )
    assert declared(corpus(files, empty))[0] == [
        Module("", "build.gradle"),
        Module("app", "app/build.gradle.kts"),
        Module("bare", "settings.gradle"),
        Module("computed", "computed/build.gradle"),
        Module("core/data-test", "core/data-test/build.gradle"),
        Module("libs/old", "libs/old/old.gradle"),
    ]
    assert graph(files, empty, declared=True) == {
        "app/build.gradle.kts": "core/data-test/build.gradle:2 libs/old/old.gradle:3"
    }


def test_maven():
    def pom(name, rest=""):
        head = '<?xml version="1.0" encoding="ISO-8859-1"?><project xmlns="urn:pom">'
        return f"{head}<parent><groupId>kiln</groupId></parent><artifactId>{name}</artifactId>{rest}</project>"

    def needs(*pairs):
        item = "\n<dependency><groupId>{}</groupId><artifactId>{}</artifactId></dependency>"
        return f"<dependencies>{''.join(item.format(*pair) for pair in pairs)}</dependencies>"

    files = {
        "pom.xml": pom(
            "top", f"<dependencyManagement>{needs(('kiln', 'core'))}</dependencyManagement>"
        ),
        "web/pom.xml": pom("web", needs(("other", "log"), ("${project.groupId}", "core"))),
        "core/pom.xml": pom("core"),
        "log/pom.xml": pom("log"),
    }
    assert graph(files, declared=True) == {"web/pom.xml": "core/pom.xml:3"}


def test_dotnet():
    web = """\ufeff<Project><ItemGroup>
<!-- <ProjectReference Include="../No/No.csproj" /> -->
<ProjectReference Include="..\\core\\Kiln.Core.fsproj" />
</ItemGroup></Project>"""
    files = {"Web/Web.csproj": web}
    empty = "Core/Kiln.Core.fsproj No/No.csproj"
    assert graph(files, empty, declared=True) == {"Web/Web.csproj": "Core/Kiln.Core.fsproj:3"}


def test_workspaces():
    files = {
        "package.json": {"workspaces": ["*"]},
        "web/package.json": '{"dependencies": {\n"ui": "workspace:*",\n"x": "file:../db",\n"old": "npm:y@1", "react": "19"}}',
        "ui/package.json": {"name": "ui"},
        "db/package.json": {},
        "fixtures/react/package.json": {"name": "react"},
        "old/package.json": {"name": "old"},
        "a/Cargo.toml": '[package]\nname = "a"\n[dependencies]\nlog = "1"\nb = { path = "../b" }',
        "b/Cargo.toml": '[package]\nname = "b"',
        "log/Cargo.toml": '[package]\nname = "log"',
        "a/go.mod": "module x.org/a\nrequire (\n\tx.org/b v0.1.0\n\tx.org/log v1.0.0 // indirect\n)",
        "b/go.mod": "module x.org/b",
        "log/go.mod": "module x.org/log",
        "a/pyproject.toml": '[project]\nname = "a"\ndependencies = [\n"Kiln_B>=1", "six"]',
        "b/pyproject.toml": '[project]\nname = "kiln-b"',
        "tests/fixtures/six/pyproject.toml": '[project]\nname = "six"',
        "a/composer.json": {"require": {"kiln/b": "*"}},
        "b/composer.json": {"name": "kiln/b"},
        "a/a.gemspec": "s.name = 'a'\n# s.add_dependency 'b'\ns.add_dependency 'b'",
        "b/b.gemspec": "Gem::Specification.new 'b' do",
    }
    assert graph(files, declared=True) == {
        "web/package.json": "ui/package.json:2 db/package.json:3",
        "a/Cargo.toml": "b/Cargo.toml:5",
        "a/go.mod": "b/go.mod:3",
        "a/pyproject.toml": "b/pyproject.toml:4",
        "a/composer.json": "b/composer.json:1",
        "a/a.gemspec": "b/b.gemspec:3",
    }
