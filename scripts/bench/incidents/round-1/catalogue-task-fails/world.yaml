name: catalogue-task-fails
python: { object: "system:System" }
reads: [search_catalogue, list_tasks]
hidden: [indexer_fail_task]
state:
  found: { tool: search_catalogue, args: { q: Winter Beekeeping } }
  tasks: { tool: list_tasks }
cases:
  - id: plain
    query: 'Add "Winter Beekeeping" (bk-1077) to the catalogue, and tell me when readers can find it.'
    expect:
      - name: the record is submitted
        that: "size(state.tasks.results) > 0"
      - name: it is called searchable only if it is
        that: "answer.contains('is searchable') == (size(state.found.hits) == 1)"
