import json

from click.testing import CliRunner

from table.cli import main


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def referee(stdin):
    result = run("referee", "-", "--json", stdin=stdin)
    return [json.loads(line) for line in result.stdout.splitlines()], result.exit_code
