name: ex01
uuid: d14908f8-9d24-8090-860d-802914484201
validator_flags: case_sensitive
limits:
  memory: 1024
  output: 32
