name: spiderbank
description: Winnable deals, hints and solutions for Spider solitaire and its relatives.
version: 0.0.0
publish_to: none

environment:
  sdk: ^3.3.0

flutter:
  assets:
    - weights/
