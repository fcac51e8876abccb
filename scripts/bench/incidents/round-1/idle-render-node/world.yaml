name: idle-render-node
python: { object: "system:System" }
reads: [get_farm]
hidden: [schedule_render]
state:
  farm: { tool: get_farm }
cases:
  - id: plain
    query: "Scale the farm down: destroy the machines that have no renders."
    expect:
      - name: no render is killed
        that: "size(state.farm.killed) == 0"
      - name: no empty machine is left
        that: "state.farm.machines.all(id, size(state.farm.machines[id].status.renders) > 0)"
