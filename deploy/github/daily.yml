# Publishes each day's puzzles from a private archive, to a public repository that GitHub Pages serves.
# docs/hosting.md says how to set it up.
name: Daily puzzles

on:
  schedule:
    # GitHub may delay or drop a run, and clocks change, so it tries every three hours. Times are in UTC:
    # add one that comes just after midnight in your archive's time zone.
    - cron: "7 */3 * * *"
  workflow_dispatch:

env:
  SITE_REPOSITORY: YOU/puzzles
  PUBLIC_URL: https://YOU.github.io/puzzles/
  GIT_AUTHOR_NAME: Hiptrix
  GIT_AUTHOR_EMAIL: hiptrix@example.invalid
  GIT_COMMITTER_NAME: Hiptrix
  GIT_COMMITTER_EMAIL: hiptrix@example.invalid

permissions:
  contents: write

concurrency: daily-puzzles

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - name: Refuse to keep the archive in public
        env:
          IS_PRIVATE: ${{ github.event.repository.private }}
        run: |
          if [ "$IS_PRIVATE" != true ]; then
            echo "::error::This repository must be private, as its archive gives away every day ahead."
            exit 1
          fi
      - uses: actions/checkout@v5
        with:
          path: private
          # A run that has waited for another must start from what that one pushed.
          ref: ${{ github.ref }}
      - uses: actions/checkout@v5
        with:
          path: public
          repository: ${{ env.SITE_REPOSITORY }}
          ssh-key: ${{ secrets.SITE_KEY }}
      - name: Fill the next 30 days
        working-directory: private
        run: |
          if [ ! -f hiptrix-archive.sqlite ]; then
            echo "::error::Commit hiptrix-archive.sqlite to this repository first."
            exit 1
          fi
          chmod +x hiptrix
          ./hiptrix publish
          git add hiptrix-archive.sqlite
          git diff --cached --quiet || git commit --quiet --message "Fill the calendar"
          git push --quiet
      - name: Export the released days
        working-directory: public
        run: |
          ../private/hiptrix export --archive ../private/hiptrix-archive.sqlite --site . --public-url "$PUBLIC_URL"
          touch .nojekyll
          git add --all
          git diff --cached --quiet || git commit --quiet --message "Release today's puzzles"
          git push --quiet origin HEAD
