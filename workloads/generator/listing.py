"""Writes the workloads file that `advise collect --workloads` reads."""
import os
import shlex


def group(workload, commands):
    def line(instance):
        return instance and shlex.join([*instance.env, *commands[instance].argv])

    keys = {"fault": workload.fault, "before": line(workload.before), "after": line(workload.after),
            "lineage": workload.after.lineage, "also": ", ".join(workload.also) or "none",
            "timing": "reported"}
    return "".join([f"[{workload.name}]\n",
                    *(f"{key} = {value}\n" for key, value in keys.items() if value), "\n"])


def write(path, workloads, commands):
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    unfinished.write_text("".join(group(w, commands) for w in workloads), encoding="utf-8")
    unfinished.replace(path)
