# Runs the project's own pinned tools, so a commit is held to what CI holds. To turn it on: pre-commit install
repos:
  - repo: local
    hooks:
      - id: tools
        name: the tools are installed
        entry: make --silent .venv/has-dev
        language: system
        pass_filenames: false
        always_run: true
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --fix
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        files: ^(bot|rules|migrations)/.*\.py$
        pass_filenames: false
