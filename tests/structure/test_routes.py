import pytest

from tests.structure.surveys import surveyed

CASES = {
    "api.py": ('import fastapi\npots = APIRouter(prefix="/pots")\nlids = APIRouter(prefix=BASE)\n@pots.get("/{id}")\n@lids.post("/new")\n@app.route("/")\n# @app.get("/old")\n"""\n@app.get("/sample")\n"""', ["GET /pots/{id}", "POST …/new", "/"]),
    "kiln/urls.py": ('urlpatterns = [\n    path("pots/", views.pots),\n    path("api/", include("api.urls")),\n]', ["/pots/"]),
    "app.js": ("const express = require('express')\napp.get('/pots', list)\napp.get('port')\ncache.get('/pots/1')", ["GET /pots"]),
    "pots.ts": ("@Controller('pots')\nclass Pots {\n  @Get()\n  @Delete(':id')", ["GET /pots", "DELETE /pots/:id"]),
    "app/(shop)/api/pots/route.ts": ("export async function POST() {}", ["POST /api/pots"]),
    "src/routes/pots/+page.svelte": ("<h1>Pots</h1>", ["page /pots"]),
    "config/routes.rb": ('draw do\n  root "a#b"\n  namespace :admin do\n    resources :pots do\n      post "fire"\n    end\n  end\n  get "/help"\nend', ["GET /", "resource /admin/pots", "POST …/fire", "GET /help"]),
    "routes/api.php": ("<?php\nRoute::prefix('v1')->group(function () {\n    Route::get('pots', A::class);\n});\nRoute::post('/login', B::class);", ["GET /v1/pots", "POST /login"]),
    "Pots.php": ("<?php\n#[Route('/pots')]\nclass Pots {\n    #[Route('/new')]", ["/pots/new"]),
    "Pots.java": ('@RestController\n@RequestMapping("/pots")\nclass Pots {\n  @GetMapping\n  @PutMapping(path = "/{id}")', ["GET /pots", "PUT /pots/{id}"]),
    "Pots.cs": ('[Route("api/pots")]\npublic class Pots {\n    [HttpGet("{id}")]', ["GET /api/pots/{id}"]),
    "Lids.cs": ('[Route("lids")]\npublic class Lids {\n    [HttpGet]\n    [HttpPut("{id}")]', ["GET /lids", "PUT /lids/{id}"]),
    "Own.cs": ('[Route("lids")]\npublic class Lids {\n    [HttpGet]\n    [Route("new")]\n    public A New() {}', []),
    "app/rpc/route.ts": ("export { handler as GET, handler as POST }", ["GET /rpc", "POST /rpc"]),
    "Api.cs": ('var api = app.MapGroup("api");\nvar pots = api.MapGroup("/pots");\npots.MapPost("/new", Add);', ["POST /api/pots/new"]),
    "web.go": ('import "net/http"\nv1 := r.Group("/v1")\nv1.GET("/pots", list)\nmux.HandleFunc("PUT /lids", put)', ["GET /v1/pots", "PUT /lids"]),
    "web.rs": ('use axum;\n  .route("/pots", get(list))\n#[cfg(test)]\nmod tests {\n  .route("/sample", get(x))', ["/pots"]),
    "router.ex": ('scope "/api", Kiln do\n  get "/pots", Pots, :index\nend', ["GET /api/pots"]),
    "cli.py": ('@click.group()\ndef cli(): ...\n@cli.command()\n@click.option("-n")\ndef fire(): ...\n@cli.group()\ndef pots(): ...\n@pots.command(name="list")\ndef show(): ...', ["command fire", "command pots list"]),
    "cmd.go": ('var c = &cobra.Command{\n\tUse: "fire [pot]",\n}\nrootCmd.AddCommand(c)', ["command fire"]),
    "old/urls.py": ('urlpatterns = [\n    re_path(r"^pots/?$", views.pots),\n    re_path(rf"{POT}/lid$", views.lid),\n]', ["/pots", "…/lid"]),
    "Pots.razor": ('@page "/pots/{id}"\n<h1>Pots</h1>', ["page /pots/{id}"]),
    "Mugs.cs": ('public class Mugs : KilnController {\n    [HttpGet("new")]', ["GET …/new"]),
    "groups.go": ('import "net/http"\nm.Group("/pots", func() {\n\tm.Get("/new", add)\n})', ["GET /pots/new"]),
    "scopes.rs": ('use actix_web;\nscope("/pots")\n  .route("/new", post())', ["/pots/new"]),
    "slim.php": ("<?php\n$app->group('/api', function ($group) {\n    $group->get('/pots', A::class);", ["GET /api/pots"]),
    "nested.go": ('var c = &cobra.Command{\n\tUse: "list",\n}\npotsCmd.AddCommand(c)', []),
    "tests/api.py": ('import flask\n@app.get("/sample")', []),
}  # fmt: skip


@pytest.mark.parametrize("path", CASES)
def test_declared_routes_and_commands(path):
    text, labels = CASES[path]
    assert [route.label for route in surveyed({path: text}).routes] == labels


def test_only_what_the_programs_top_command_holds_is_a_subcommand():
    def made(function, name, more=""):
        return (
            f'func {function}() {{\n\tcmd := &cobra.Command{{\n\t\tUse: "{name}",\n\t}}\n{more}}}\n'
        )

    files = {
        "go.mod": "module host.test/kiln",
        "cmd/kiln/main.go": "package main\nfunc main() {\n\troot.AddCommand(\n\t\tpots.New(),\n\t)\n}",
        "pots/pots.go": made("New", "pots", "\tcmd.AddCommand(list())\n") + made("list", "list"),
        "lids/lids.go": made("New", "lids"),
        "shell/shell.go": made("quit", "quit", "\troot.AddCommand(quit())\n"),
    }
    assert [route.name for route in surveyed(files).routes] == ["pots"]
