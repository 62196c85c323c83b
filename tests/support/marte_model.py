"""Writes UML/MARTE models in the form that Papyrus saves, for the tests of `warpline generate`."""

from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

# The package and the id of each in Papyrus's MARTE profile.
PROFILES = {
    "Alloc": ("MARTE_Foundations/Alloc", "_ar8OsAPMEdyuUt-4qHuVvQ"),
    "GCM": ("MARTE_DesignModel/GCM", "_YgAioAPMEdyuUt-4qHuVvQ"),
    "HwComputing": ("MARTE_DesignModel/HRM/HwLogical/HwComputing", "_aMhZsBJwEdygQ5HMNSpiZw"),
    "HwMemory": ("MARTE_DesignModel/HRM/HwLogical/HwStorage/HwMemory", "_gHI-ABJwEdygQ5HMNSpiZw"),
    "RSM": ("MARTE_Annexes/RSM", "_DIIJoAPNEdyuUt-4qHuVvQ"),
}
MARTE = "http://www.eclipse.org/papyrus/MARTE/1#//"


def braces(value):
    return "{" + ",".join(map(braces, value)) + "}" if isinstance(value, (list, tuple)) else str(value)


class Element:
    def __init__(self, tag, kind=None, identifier=None, text="", **attributes):
        self.tag, self.id, self.text, self.children = tag, identifier, text, []
        self.attributes = {"xmi:type": kind and f"uml:{kind}", "xmi:id": identifier, **attributes}

    def add(self, *arguments, **attributes):
        self.children.append(Element(*arguments, **attributes))
        return self.children[-1]

    def lines(self, indent):
        given = {key: value for key, value in self.attributes.items() if value is not None}
        start = f"{indent}<{self.tag}" + "".join(f" {key}={quoteattr(value)}" for key, value in given.items())
        if not self.children:
            return [f"{start}>{escape(self.text)}</{self.tag}>" if self.text else f"{start}/>"]
        inner = [line for child in self.children for line in child.lines(indent + "  ")]
        return [f"{start}>", *inner, f"{indent}</{self.tag}>"]


class Class:
    def __init__(self, model, name, package):
        self.model, self.types = model, {}
        self.element = package.add("packagedElement", "Class", f"_{name}", name=name)
        self.id = self.element.id

    def feature(self, kind, name, type_id, shape):
        made = self.element.add(
            "ownedAttribute", kind, f"{self.id}-{name}", name=name, type=type_id, aggregation="composite"
        )
        if shape:
            self.model.apply("RSM:Shaped", base_MultiplicityElement=made.id, shape=braces(shape))
        return made

    def port(self, direction, name, shape=None, kind="double", default=None):
        made = self.feature("Port", name, self.model.primitive(kind), shape)
        self.model.apply("GCM:FlowPort", base_Port=made.id, direction=direction)
        if default is not None:
            made.add("defaultValue", "OpaqueExpression", f"{made.id}-default").add("body", text=default)
        return self

    def array(self, name, shape=None, kind="double"):
        self.feature("Property", name, self.model.primitive(kind), shape)
        return self

    def part(self, name, kind, shape=None, on=None, allocation=None, condition=None):
        self.types[name] = kind
        made = self.feature("Property", name, kind.id, shape)
        if on:
            self.model.allocate(allocation or f"from{name}to{on}", made.id, f"_Platform-{on}")
        if condition:
            rule = self.element.add("ownedRule", "Constraint", f"{made.id}-while", constrainedElement=made.id)
            rule.add("specification", "OpaqueExpression", f"{rule.id}-text").add("body", text=condition)
        return self

    def link(self, source, target, paving=None, fitting=None, origin=None, kind=None):
        """An end is "port" or "part.port". `kind` is InterRepetition or DefaultLink."""
        made = self.element.add("ownedConnector", "Connector", f"{self.id}-{source}-{target}")
        for number, end in enumerate([source, target]):
            part, _, port = end.rpartition(".")
            role, owner = f"{self.types.get(part, self).id}-{port}", f"{self.id}-{part}" if part else None
            made.add("end", "ConnectorEnd", f"{made.id}-{number}", partWithPort=owner, role=role)
        if paving is not None:
            fields = {"origin": origin or [0] * len(paving[0]), "paving": paving, "fitting": fitting or []}
            self.model.apply("RSM:Tiler", base_Connector=made.id, **{k: braces(v) for k, v in fields.items()})
        if kind:
            distance = "{-1}" if kind == "InterRepetition" else None
            self.model.apply(f"RSM:{kind}", base_Connector=made.id, repetitionShapeDependence=distance)
        return self


class Model:
    """It has a host `cpu` and a device for each of `devices`."""

    def __init__(self, name, devices=("gp",)):
        self.name, self.applications, self.primitives, self.bodies = name, [], set(), {}
        self.root = Element("uml:Model", None, "_model", name=name)
        self.packages = {
            title: self.root.add("packagedElement", "Package", f"_{title}", name=title)
            for title in ["application", "hardware", "deployment"]
        }
        for title, (package, identifier) in PROFILES.items():
            applied = self.root.add("profileApplication", "ProfileApplication", f"_{title}")
            source = "http://www.eclipse.org/uml2/2.0.0/UML"
            note = applied.add(
                "eAnnotations", None, f"_{title}-note", source=source, **{"xmi:type": "ecore:EAnnotation"}
            )
            note.add("references", **{"xmi:type": "ecore:EPackage"}, href=MARTE + package)
            applied.add("appliedProfile", "Profile", href=f"pathmap://Papyrus_PROFILES/MARTE.profile.uml#{identifier}")
        platform = Class(self, "Platform", self.packages["hardware"])
        for title, parts, stereotype, fields in [
            ("Host", ["cpu"], "HwComputing:HwProcessor", {"description": "host"}),
            ("HostMemory", ["ram"], "HwMemory:HwRAM", {}),
            ("Device", devices, "HwComputing:HwProcessor", {"description": "device"}),
            ("DeviceMemory", ["vram"], "HwMemory:HwRAM", {}),
        ]:
            kind = Class(self, title, self.packages["hardware"])
            self.apply(stereotype, base_Classifier=kind.id, **fields)
            for part in parts:
                platform.part(part, kind)

    def apply(self, stereotype, **attributes):
        self.applications.append(Element(stereotype, None, f"_s{len(self.applications)}", **attributes))

    def primitive(self, name):
        if name not in self.primitives:
            self.primitives.add(name)
            self.packages["application"].add("packagedElement", "PrimitiveType", f"_{name}", name=name)
        return f"_{name}"

    def allocate(self, name, client, supplier):
        self.packages["deployment"].add(
            "packagedElement", "Abstraction", f"{client}-on", name=name, client=client, supplier=supplier
        )
        self.apply("Alloc:Allocate", base_Abstraction=f"{client}-on")

    def task(self, name, body=None, file=None):
        made = Class(self, name, self.packages["application"])
        if body:
            file = file or f"{name}.c"
            self.bodies[file] = body
            artifact = self.packages["deployment"].add(
                "packagedElement", "Artifact", f"{made.id}-file", name=file, fileName=file
            )
            ends = {"client": artifact.id, "supplier": made.id, "utilizedElement": made.id}
            artifact.add("manifestation", "Manifestation", f"{made.id}-manifestation", **ends)
        return made

    def text(self):
        spaces = {"xmi": "http://www.omg.org/spec/XMI/20131001"}
        spaces |= {name: f"http://www.eclipse.org/papyrus/{name}/1" for name in PROFILES}
        spaces["ecore"] = "http://www.eclipse.org/emf/2002/Ecore"
        spaces["uml"] = "http://www.eclipse.org/uml2/5.0.0/UML"
        top = Element("xmi:XMI", **{"xmi:version": "20131001"}, **{f"xmlns:{k}": v for k, v in spaces.items()})
        top.children = [self.root, *self.applications]
        return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *top.lines(""), ""])

    def save(self, folder):
        Path(folder).mkdir(parents=True, exist_ok=True)
        for file, body in self.bodies.items():
            (Path(folder) / file).write_text(body + "\n")
        path = Path(folder) / f"{self.name}.uml"
        path.write_text(self.text())
        return path
