#include "osgcollide/Error.h"
#include "osgcollide/files/TableReaders.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/VehicleSizes.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/Limits.h"
#include "osgcollide/files/formats/ReadRequest.h"

#include <pugixml.hpp>

#include <algorithm>
#include <cstring>
#include <filesystem>

namespace osgcollide {
namespace {

/// Cuts the elements of one name out of XML that is too large to hold, and parses each by itself.
class ElementStream {
public:
    ElementStream(ByteStream& bytes, const std::string& name)
        : _bytes(bytes), _opening(std::string("<").append(name)), _closing(std::string("</").append(name)) {}

    /// Null at the end. It lasts until the next call.
    pugi::xml_node next() {
        _passed.clear();
        for (std::size_t start = 0; (start = find("<", 0)) != std::string::npos;) {
            drop(start, true);
            while (_text.size() - _start <= _opening.size() && fill()) {
            }
            const bool isComment = rest().starts_with("<!--");
            const std::size_t tagEnd = required(isComment ? "-->" : ">", 1);
            if (!rest().starts_with(_opening) || !std::strchr(" \t\r\n/>", rest()[_opening.size()])) {
                drop(tagEnd, true);
                continue;
            }
            const std::size_t end = rest()[tagEnd - 2] == '/' ? tagEnd : required(">", required(_closing, tagEnd));
            _element = rest().substr(0, end);
            _elementLine = _line;
            const pugi::xml_parse_result result =
                _document.load_buffer(_element.data(), end, pugi::parse_default, pugi::encoding_utf8);
            if (!result) throw Error(std::string("not well-formed XML: ") + result.description());
            drop(end, false);
            _counted = 0;
            return _document.document_element();
        }
        drop(rest().size(), true);
        return {};
    }

    /// The start of what lay between the last element and the one before it, or the file's ends.
    const std::string& passed() const { return _passed; }

    std::size_t line() const { return _line; }
    /// Of the last element's children, in their order.
    std::size_t lineOf(pugi::xml_node child) {
        const auto offset = std::clamp<std::ptrdiff_t>(child.offset_debug(), _counted, std::ssize(_element));
        _elementLine +=
            static_cast<std::size_t>(std::count(_element.begin() + _counted, _element.begin() + offset, '\n'));
        _counted = offset;
        return _elementLine;
    }

private:
    std::string_view rest() const { return std::string_view(_text).substr(_start); }

    bool fill() {
        if (rest().size() > limits::kTextMegabytes * 1'000'000)
            throw Error("an element is past the limit of " + std::to_string(limits::kTextMegabytes) + " MB");
        const std::string_view more = _bytes.ahead();
        _text.erase(0, std::exchange(_start, 0)).append(more);
        _bytes.skip(more.size());
        return !more.empty();
    }

    std::size_t find(std::string_view words, std::size_t from) {
        for (;;) {
            if (const std::size_t at = rest().find(words, from); at != std::string_view::npos) return at;
            from = std::max(from + words.size(), rest().size()) - words.size();
            if (!fill()) return std::string::npos;
        }
    }

    /// Where the words end.
    std::size_t required(std::string_view words, std::size_t from) {
        const std::size_t at = find(words, from);
        if (at == std::string::npos) throw Error("the XML is cut short");
        return at + words.size();
    }

    void drop(std::size_t count, bool isPassed) {
        constexpr std::size_t kMostKept = 1'000'000;
        const std::string_view dropped = rest().substr(0, count);
        if (isPassed && _passed.size() < kMostKept) _passed += dropped;
        _line += static_cast<std::size_t>(std::ranges::count(dropped, '\n'));
        _start += count;
    }

    ByteStream& _bytes;
    std::string _opening;
    std::string _closing;
    std::string _text;
    std::size_t _start = 0;
    std::size_t _line = 1;
    std::string _passed;
    std::string_view _element;
    std::size_t _elementLine = 1;
    std::ptrdiff_t _counted = 0;
    pugi::xml_document _document;
};

/// SUMO starts each output with a comment that holds its options.
std::string sumoOption(const std::string& head, const std::string& name) {
    const std::string opening = std::string("<").append(name).append(" value=\"");
    const std::size_t at = head.find(opening);
    if (at == std::string::npos) return "";
    const std::size_t start = at + opening.size();
    return head.substr(start, head.find('"', start) - start);
}

using TypeSizes = std::map<std::string, VehicleSize>;

void readVehicleTypes(const std::string& file, TypeSizes& sizes) {
    ByteStream bytes(file);
    ElementStream types(bytes, "vType");
    try {
        while (const pugi::xml_node type = types.next()) {
            const std::string id = type.attribute("id").value();
            VehicleSize size =
                usualSizeOf(type.attribute("vClass").as_string(id.starts_with("DEFAULT_") ? id.c_str() : "passenger"))
                    .value_or(kCarSize);
            for (const auto& [axis, name] : {std::pair(0, "length"), std::pair(1, "width"), std::pair(2, "height")}) {
                const std::optional<double> given = parseNumber(type.attribute(name).value());
                if (type.attribute(name) && !(given > 0 && given < 1e6))
                    throw Error("the " + std::string(name) + " of '" + id + "' is no number above zero");
                size[axis] = given.value_or(size[axis]);
            }
            sizes[id] = size;
        }
    } catch (const Error& error) {
        failAt(file, types.line(), error.what());
    }
}

/// The names are relative to where SUMO ran, which is not recorded. They are looked for beside the output.
TypeSizes sizesFor(const std::string& file, const std::string& head, const LoadOptions& options) {
    TypeSizes sizes;
    for (const char* type : {"DEFAULT_VEHTYPE", "DEFAULT_PEDTYPE", "DEFAULT_BIKETYPE", "DEFAULT_TAXITYPE"})
        sizes[type] = usualSizeOf(type).value();
    const std::filesystem::path folder = std::filesystem::path(file).parent_path();
    for (const std::string& name :
         split(sumoOption(head, "additional-files") + ',' + sumoOption(head, "route-files"), ",")) {
        for (const std::filesystem::path& path : {folder / name, folder / std::filesystem::path(name).filename()}) {
            if (whyUnreadable(path.string(), limits::kTrackMegabytes)) continue;
            noteFile(options, path.string());
            readVehicleTypes(path.string(), sizes);
            break;
        }
    }
    return sizes;
}

void setFcdHeader(const std::string& head, TrackRows& rows) {
    TrackMapping& mapping = rows.mapping;
    mapping.convention = mapping.convention.value_or(HeadingConvention::Compass);
    mapping.reference = mapping.reference.value_or(ReferencePoint{0.5});
    const bool isGeographic = sumoOption(head, "fcd-output.geo") == "true";
    rows.isFromSimulator = true;
    rows.setHeader(std::vector<std::string_view>{"time (s)", "id", isGeographic ? "longitude" : "x",
                                                 isGeographic ? "latitude" : "y", "z", "heading (deg)", "pitch (deg)",
                                                 "type"});
}

/// Those who ride in a vehicle are listed after it, at its very position.
void addTimestep(pugi::xml_node step, ElementStream& steps, TrackRows& rows, std::size_t& line) {
    constexpr std::array<std::string_view, 8> kAttributes{"", "id", "x", "y", "z", "angle", "slope", "type"};
    std::array<std::string_view, 2> vehicleAt;
    std::string personId;
    for (const pugi::xml_node mover : step.children()) {
        const std::string_view kind = mover.name();
        if (kind != "vehicle" && kind != "person") continue;
        line = steps.lineOf(mover);
        std::array<std::string_view, 8> cells{step.attribute("time").value(), "", "", "", "0"};
        for (const pugi::xml_attribute attribute : mover.attributes()) {
            const auto* const known = std::find(kAttributes.begin() + 1, kAttributes.end(), attribute.name());
            if (known != kAttributes.end())
                cells[static_cast<std::size_t>(known - kAttributes.begin())] = attribute.value();
        }
        if (kind == "vehicle") {
            vehicleAt = {cells[2], cells[3]};
        } else {
            if (*mover.attribute("vehicle").value() != '\0' || vehicleAt == std::array{cells[2], cells[3]}) continue;
            cells[1] = personId.assign("person ").append(cells[1]); // persons and vehicles may share an id
            if (cells[7].empty()) cells[7] = "DEFAULT_PEDTYPE";
        }
        rows.add(cells, line);
    }
}

} // namespace

bool startsAsFcd(std::string_view bytes) {
    for (std::size_t at = bytes.find('<'); at != std::string_view::npos; at = bytes.find('<', at)) {
        const std::string_view tag = bytes.substr(at);
        if (!tag.starts_with("<?") && !tag.starts_with("<!")) return tag.starts_with("<fcd-export");
        at = bytes.find(tag.starts_with("<!--") ? "-->" : ">", at);
    }
    return false;
}

void readFcdTable(const std::string& file, ByteStream& bytes, TrackRows& rows, const LoadOptions& options) {
    ElementStream steps(bytes, "timestep");
    std::optional<std::string> head;
    std::size_t line = 0;
    try {
        for (; const pugi::xml_node step = steps.next(); line = 0) {
            if (!head) setFcdHeader(head.emplace(steps.passed()), rows);
            addTimestep(step, steps, rows, line);
        }
        if (steps.passed().find("</fcd-export") == std::string::npos && head) throw Error("the XML is cut short");
    } catch (const Error& error) {
        failAt(file, line == 0 ? steps.line() : line, error.what());
    }
    const TypeSizes sizes = sizesFor(file, head.value_or(""), options);
    for (RowGroup& group : rows.groups) {
        // A vehicle whose type has been changed in the run has one of its own, called "type@vehicle".
        group.type = group.type.substr(0, group.type.find('@'));
        const auto size = sizes.find(group.type);
        for (int axis = 0; axis < 3 && size != sizes.end(); ++axis) {
            if (group.size[axis] == 0) group.size[axis] = size->second[axis];
        }
    }
}

} // namespace osgcollide
