"""Each case is a small invented project in a language that is resolved by names or by includes."""

import pytest

from explainer.corpus.document import Document
from explainer.index.languages import language_of
from tests.code.projects import graph


def test_includes():
    source = """#include "kiln/slot.h"
#include "near.h"
#include <kiln/pot.h>
#include <time.h>
#include "config.h"
#include "twice.h"
#include <lua.h>
// #include "no.h"
#if 0
#include "no.h"
#endif
enum Step {
#include "steps.def"
};
"""
    empty = "include/kiln/slot.h include/kiln/pot.h store/near.h include/near.h store/no.h "
    empty += "compat/include/time.h deps/lua/src/config.h deps/lua/src/lua.h a/twice.h b/twice.h "
    assert graph({"store/slot.cc": source}, empty + "store/steps.def") == {
        "store/slot.cc": "include/kiln/slot.h:1 store/near.h:2 include/kiln/pot.h:3 "
        "deps/lua/src/lua.h:7 store/steps.def:13"
    }


def test_an_angled_include_is_not_the_wrapper_beside_it():
    files = {"app/zip/a.c": "#include <zlib.h>", "app/zip/zlib.h": "#include <zlib.h>"}
    files |= {"main.c": '#include "mock.h"', "src/cli.c": "#include <sds.h>"}
    assert graph(files, "tests/mock.h src/sds.h deps/wire/sds.h") == {}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("namespace kiln { class Pot {}; }", "C++"),
        ("#include <vector>", "C++"),
        ('#include <stdio.h>\nextern "C" {\n/* a class of pots */', "C"),
        ("@interface Pot\n@end", "Objective-C"),
    ],
)
def test_a_header_shows_its_language(text, language):
    assert language_of(Document("pot.h", text)) == language


def test_kotlin():
    source = """package app
import lib.Slot as Hour
import lib.data.Store
import lib.glaze
import lib.show
import wild.*
import lib.Marked
class Home(val peer: Peer, val hidden: Int) { // Unused
    fun go() = helper(named = hidden).twice() + secret() + Old.Idle.own().size
}
"""
    files = {
        "app/Home.kt": source,
        "app/Peer.kt": "package app\n@Api\nexpect object Peer {\n val a: A<B>\n}\n@Api\ninterface I\n",
        "app/Helper.kt": "package app\nfun helper(named: Int) = 1",
        "app/No.kt": "package app\nclass Unused {\n fun go() {}\n}\nval hidden = 1\nval named = 2\nprivate fun secret() = 1",
        "app/Old.java": "package app; class Old {}",
        "lib/Slot.kt": "package lib\nclass Slot",
        "lib/Data.kt": "package lib\nfun data() = 1",
        "lib/data/Store.kt": "package lib.data\ninterface Store",
        "lib/Glaze.kt": "package lib\nfun Slot.glaze() = 1",
        "lib/ShowA.kt": "package lib\nfun Int.show() = 1",
        "lib/ShowB.kt": "package lib\nfun Long.show() = 1",
        "lib/Marked.kt": "package lib\n@Target(CLASS)\nannotation class Marked\n",
        "wild/Twice.kt": "package wild\nfun Int.twice() = 2",
        "wild/Idle.kt": "package wild\nclass Idle\nprivate fun Int.own() = 1",
        "wild/Size.kt": "package wild\nval Int?.size get() = 1",
    }
    assert graph(files) == {
        "app/Home.kt": "lib/Slot.kt:2 lib/data/Store.kt:3 lib/Glaze.kt:4 wild/Size.kt:6 "
        "wild/Twice.kt:6 lib/Marked.kt:7 app/Peer.kt:8 app/Helper.kt:9 app/Old.java:9",
        "lib/Glaze.kt": "lib/Slot.kt:2",
    }


def test_kotlin_platforms_and_test_doubles():
    files = {f"src/{s}Main/Clock.kt": "package a\nclass Clock" for s in ("common", "js", "jvm")}
    files |= {f"src/{s}/Use.kt": "package a\nval c = Clock()" for s in ("jvmMain", "jvmTest")}
    files |= {"src/test/Log.kt": "package android.util\nclass Log"}
    assert graph(files | {"src/main/A.kt": "import android.util.Log\n"}) == {
        "src/jvmMain/Use.kt": "src/jvmMain/Clock.kt:2",
        "src/jvmTest/Use.kt": "src/commonMain/Clock.kt:2",
    }


def test_java_files_with_no_package_see_only_their_folder():
    files = {"a/Main.java": "class Main { Node n; Scanner s; }", "a/Node.java": "class Node {}"}
    assert graph(files | {"b/Scanner.java": "class Scanner {}"}) == {"a/Main.java": "a/Node.java:1"}


def test_csharp():
    source = """using Kiln.Core;
using static Kiln.Maths.Sums;
using Alias = Kiln.Maths.Far;
namespace Kiln.Web.Pages;
[Audit] class Home : Page {
    public int Idle { get; set; }
    Result<Slot> Get(Shared shared) { services.AddKiln(); return Idle.ToString(); } // Unused
    Nested nested; class Nested {}
    Other other;
}"""
    files = {
        "Web/Web.csproj": '<Project><ProjectReference Include="..\\Core\\Core.csproj"/></Project>',
        "Web/Home.cs": source,
        "Web/Usings.cs": "global using Kiln.Everywhere;",
        "Web/Page.cs": "namespace Kiln { namespace Web { class Page {} class Outer { class Other {} } } }",
        "Core/Slot.cs": "namespace Kiln.Core; partial record Slot {}",
        "Core/Slot.More.cs": "namespace Kiln.Core; partial record Slot {}",
        "Core/Result.cs": "namespace Kiln.Core; class Result {}",
        "Core/ResultOfT.cs": "namespace Kiln.Core; class Result<T> {}",
        "Core/Audit.cs": "namespace Kiln.Core; class AuditAttribute {}",
        "Core/Setup.cs": "namespace Kiln.Core; static class S { static void AddKiln(this I i) {} }",
        "Core/No.cs": "namespace Kiln.Core; class Idle {} class Unused {} class Nested {}",
        "Core/Sums.cs": "namespace Kiln.Maths; static class Sums {}",
        "Core/Far.cs": "namespace Kiln.Maths; enum Far {}",
        "Core/Shared.cs": "namespace Kiln.Everywhere; struct Shared {}",
        "Apart/Other.cs": "namespace Kiln; class Other {}",
    }
    projects = {f"{name}/{name}.csproj": "<Project/>" for name in ("Core", "Apart")}
    assert graph(files | projects) == {
        "Web/Home.cs": "Core/Audit.cs:1 Core/ResultOfT.cs:1 Core/Setup.cs:1 Core/Slot.More.cs:1 "
        "Core/Slot.cs:1 Core/Sums.cs:2 Core/Far.cs:3 Web/Page.cs:5 Core/Shared.cs:7"
    }


def test_php():
    source = r"""<?php
namespace App\Http;
use App\Models\{Slot, Pot as Jar};
use App\Jobs;
use Vendor\Request;
require_once __DIR__ . '/../boot.php';
include dirname(__DIR__, 2) . "/config.php"; require $name;
class Home extends Page { // Unused
    function go(Request $r): Exception { return Jobs\Fire::now(new \App\Clock(), glaze()); }
}"""
    classes = r"Models\Slot Models\Pot Jobs\Fire Http\Page Http\Request Http\Unused Clock"
    files = {
        f"app/{name.replace(chr(92), '/')}.php": "<?php namespace {0}; class {2} {{}}".format(
            *rf"App\{name}".rpartition("\\")
        )
        for name in classes.split()
    }
    files["helpers.php"] = "<?php function glaze() {}"
    files["global.php"] = "<?php class Exception {}"
    assert graph(files | {"app/Http/Home.php": source}, "app/boot.php config.php") == {
        "app/Http/Home.php": "app/Models/Pot.php:3 app/Models/Slot.php:3 app/Jobs/Fire.php:4 "
        "app/boot.php:6 config.php:7 app/Http/Page.php:8 app/Clock.php:9 helpers.php:9"
    }


def test_ruby_requires():
    source = """require "kiln/oven"
require_relative "../tools"
require File.expand_path("../near", __FILE__)
autoload :Late, "kiln/late"
require "json"
other.require "kiln/no" # require "kiln/no"
"""
    empty = "lib/kiln/oven.rb tools.rb lib/near.rb lib/kiln/late.rb lib/kiln/json.rb lib/kiln/no.rb"
    assert graph({"lib/kiln.rb": source}, empty) == {
        "lib/kiln.rb": "lib/kiln/oven.rb:1 tools.rb:2 lib/near.rb:3 lib/kiln/late.rb:4"
    }


def test_ruby_constants():
    source = """module Admin
  class SlotsController < BaseController
    def index = Slot.all # Unused
    def old = ::Slot::LIMIT
    def fail = raise Errors::Full, APIKey.new
    def no = [String.new, Redis.new, "Unused", thing::Unused]
  end
end"""
    files = {
        "app/controllers/admin/slots_controller.rb": source,
        "app/controllers/admin/base_controller.rb": "class Admin::BaseController; end",
        "app/models/admin/slot.rb": "module Admin; class Slot; end; end",
        "app/models/slot.rb": "class Slot; LIMIT = 3; end",
        "app/models/api_key.rb": "class APIKey; end",
        "app/models/reopened.rb": "class APIKey; end",
        "app/models/unused.rb": "class Unused; end",
        "lib/errors.rb": "module Errors; class Full; end; end",
        "lib/string.rb": "class String; end",
        "config/initializers/redis.rb": "class Redis; end",
    }
    assert graph(files) == {
        "app/controllers/admin/slots_controller.rb": "app/controllers/admin/base_controller.rb:2 "
        "app/models/admin/slot.rb:3 app/models/slot.rb:4 app/models/api_key.rb:5 lib/errors.rb:5"
    }


def test_a_subfolder_is_known_by_the_folders_above_it():
    files = {
        "a.cc": '#include "kiln/a.h"\n#include "other/b.h"',
        "a.rb": 'require "kiln/b"\nKiln::C',
        "c.rb": "class Kiln::C; end",
    }
    assert graph(files, "a.h b.h b.rb", root="/project/lib/kiln") == {
        "a.cc": "a.h:1",
        "a.rb": "b.rb:1 c.rb:2",
    }


def test_components():
    vue = """<template><p>import './no' é</p></template>
<!-- <script>import './no'</script> -->
<script setup lang="ts" generic="T extends A<B>">
import { slots } from '@/store'
import Pot from './Pot.vue'
</script>
<style>@import './no';</style>"""
    files = {
        "a/package.json": {"dependencies": {"vue": "3"}},
        "a/src/App.vue": vue,
        "b/package.json": {"devDependencies": {"@sveltejs/kit": "2"}},
        "b/src/+page.svelte": "<script module>import './x.js'</script>\n<script>import '$lib/y'</script>",
        "c/page.astro": "---\nimport Z from './z'\n---\n<p>import './z'</p>",
    }
    empty = "a/src/store.ts a/src/Pot.vue a/src/no.ts b/src/x.ts b/src/lib/y.js c/z.ts"
    assert graph(files, empty) == {
        "a/src/App.vue": "a/src/store.ts:4 a/src/Pot.vue:5",
        "b/src/+page.svelte": "b/src/x.ts:1 b/src/lib/y.js:2",
        "c/page.astro": "c/z.ts:2",
    }


def test_terraform():
    source = """module "bucket" {
  source = "./modules/bucket"
}
module "remote" {
  source = "modules/no"
}
resource "file" "f" {
  source = "./modules/no"
}
"""
    files = {"main.tf": source, "examples/a/main.tf": 'module "top" {\n source = "../.."\n}'}
    assert graph(files, "modules/bucket/a.tf modules/bucket/b.tf modules/no/a.tf") == {
        "main.tf": "modules/bucket/a.tf:2 modules/bucket/b.tf:2",
        "examples/a/main.tf": "main.tf:2",
    }


def test_rust_within_macros():
    source = "cfg_net! {\n  pub mod net;\n}\nmod a;\nmod b;"
    files = {
        "src/lib.rs": source,
        "src/a.rs": "fn f() { assert!(crate::b::ok()); }",
        "src/b.rs": "macro_rules! m {\n () => { $crate::net::open() } }",
    }
    assert graph(files, "src/net.rs") == {
        "src/lib.rs": "src/net.rs:2 src/a.rs:4 src/b.rs:5",
        "src/a.rs": "src/b.rs:1",
        "src/b.rs": "src/net.rs:2",
    }
