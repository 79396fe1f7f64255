#pragma once

#include "readers/sdi/graph.h"
#include "source/documents/xml.h"

namespace loadlint::sdi {

/// Takes names and types out of a flow's XML, into the file's arena.
class FlowXml {
public:
    FlowXml(const XmlDocument& xml, FileModel& model) : document(xml), file(model) {}

    const XmlDocument& document;
    FileModel& file;

    Identifier name(pugi::xml_attribute attribute) const;
    /// Empty if `object` is.
    Path path(const Identifier& object, pugi::xml_attribute schema) const;
    /// The file's name without its suffix, placed at `span`.
    Identifier file_stem(Span span) const;
};

DataType type_of(pugi::xml_attribute name, pugi::xml_attribute size, pugi::xml_attribute scale);

/// The child of a flowgraph's element that is the annotation `key`.
pugi::xml_node annotation(pugi::xml_node element, const char* key);
/// That annotation's value.
pugi::xml_attribute annotated(pugi::xml_node element, const char* key);

// In the index step, these leave out all that defines nothing.
void read_flowgraph(const FlowXml& xml, Flow& flow);
void read_replication_task(const FlowXml& xml, Flow& flow);

/// Adds a `Partitioning` fact for the flowgraph's own range partitions, and one for those of each node.
void add_range_partitions(const FlowXml& xml, const Flow& flow);

}  // namespace loadlint::sdi
