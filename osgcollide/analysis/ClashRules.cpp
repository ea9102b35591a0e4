#include "osgcollide/analysis/ClashRules.h"

#include "osgcollide/files/PartFinder.h"
#include "osgcollide/internal/Checks.h"

#include <osgDB/FileNameUtils>

namespace osgcollide::analysis {

class ClashRules::Reader {
public:
    Reader(const Breakdown& breakdown, ClashRules& rules) : _breakdown(breakdown), _finder(breakdown), _rules(rules) {}

    /// A set may be used above the place where it is defined.
    void read(const XmlElement& root) {
        root.allowOnly({"version", "others"});
        _rules._skipsOthers = root.choice("others", {"check", "skip"}) == 1U;
        for (const XmlElement& element : root.children()) {
            if (element.name() == "set") readSet(element);
        }
        for (const XmlElement& element : root.children()) {
            if (element.name() != "set") readRule(element);
        }
        if (_rules._skipsOthers && _rules._checks.empty()) root.fail("others=\"skip\" with no <check> checks nothing");
    }

private:
    static std::optional<double> lengthIn(const XmlElement& element, const std::string& attribute) {
        const std::optional<double> length = element.number(attribute);
        if (length.value_or(0) < 0) element.fail(attribute + " must not be negative");
        return length;
    }

    std::vector<ComponentId> withAttribute(const XmlElement& element) const {
        element.allowOnly({"name", "value"});
        const std::string key = element.required("name");
        const std::string wanted = element.text("value").value_or("?*");
        NameIndex values;
        for (const Component& component : _breakdown.components()) {
            const Attributes& own = component.attributes;
            std::map<std::string, std::string> all{{"label", own.label}, {"material", own.material}};
            all["motion"] = std::array{"free", "fixed", "slide",
                                       "hinge"}[static_cast<std::size_t>(own.motion.value_or(Mobility()).kind)];
            for (const auto& [name, value] : own.keys) all[osgDB::convertToLowerCase(name)] = value;
            values.add(component.isPart ? all[osgDB::convertToLowerCase(key)] : "");
        }
        std::vector<ComponentId> found = values.matching(wanted);
        std::erase_if(found, [&](ComponentId component) { return values.names()[component].empty(); });
        if (found.empty()) element.fail("no part has '" + wanted + "' as its " + key);
        return found;
    }

    std::vector<ComponentId> partsOf(const XmlElement& element, const std::vector<ComponentId>& components) const {
        std::vector<ComponentId> parts = _finder.partsIn(components);
        if (parts.empty()) element.fail(element.tag() + " matches no part that has triangles");
        return parts;
    }

    std::vector<ComponentId> byNameOrPath(const XmlElement& element) const {
        element.allowOnly({"name", "path"});
        const bool hasPath = element.text("path").has_value();
        if (element.text("name").has_value() == hasPath) element.fail(element.tag() + " needs either a name or a path");
        return partsOf(element, hasPath ? std::vector{_finder.one(element, "path")} : _finder.all(element, "name"));
    }

    void readSet(const XmlElement& element) {
        element.allowOnly({"name"});
        const std::string name = element.required("name");
        const auto [set, isNew] = _sets.try_emplace(osgDB::convertToLowerCase(name), _breakdown.components().size());
        if (!isNew) element.fail("two sets are called '" + name + "'");
        if (element.children().empty()) element.fail("the set '" + name + "' is empty");
        for (const XmlElement& member : element.children()) {
            if (member.name() != "part" && member.name() != "assembly" && member.name() != "attribute")
                member.fail(member.tag() + " is unknown; a set holds <part>, <assembly> and <attribute>");
            for (const ComponentId part : member.name() == "attribute" ? withAttribute(member) : byNameOrPath(member))
                set->second[part] = true;
        }
    }

    std::vector<bool> setIn(const XmlElement& element, const std::string& attribute) const {
        const auto known = _sets.find(osgDB::convertToLowerCase(element.required(attribute)));
        if (known != _sets.end()) return known->second;
        std::vector<bool> set(_breakdown.components().size());
        for (const ComponentId part : partsOf(element, _finder.all(element, attribute))) set[part] = true;
        return set;
    }

    Pairs pairsIn(const XmlElement& element) const {
        return {setIn(element, "a"),
                element.text("b") ? setIn(element, "b") : std::vector<bool>(_breakdown.components().size(), true)};
    }

    void readRule(const XmlElement& element) {
        if (!element.children().empty())
            element.fail(element.tag() + " holds no elements; is the '/' of its '/>' missing?");
        if (element.name() == "ignore") {
            for (const ComponentId part : byNameOrPath(element)) _rules._ignored[part] = true;
        } else if (element.name() == "check") {
            element.allowOnly({"name", "a", "b", "clearance", "tolerance"});
            const std::string name = element.required("a") + " against " + element.text("b").value_or("all");
            _rules._checks.push_back(
                {element.text("name").value_or(name), lengthIn(element, "clearance").value_or(_rules._others.clearance),
                 lengthIn(element, "tolerance").value_or(_rules._others.tolerance), pairsIn(element)});
        } else if (element.name() == "allow") {
            element.allowOnly({"a", "b", "depth", "reason"});
            _rules._permits.push_back({pairsIn(element), lengthIn(element, "depth"), element.required("reason")});
        } else {
            element.fail(element.tag() + " is unknown; rules are <set>, <check>, <allow> and <ignore>");
        }
    }

    const Breakdown& _breakdown;
    PartFinder _finder;
    ClashRules& _rules;
    std::map<std::string, std::vector<bool>> _sets; ///< By their names in lower case.
};

ClashRules::ClashRules(const Breakdown& breakdown, const ClashOptions& options)
    : _others{"", checkedSize(options.clearance, "the clearance"), checkedSize(options.tolerance, "the tolerance")},
      _ignored(breakdown.components().size()) {
    if (options.rules.empty()) return;
    const XmlFile xml(options.rules);
    Reader(breakdown, *this).read(xml.root("rules", 1));
}

double ClashRules::mostClearance() const {
    double most = _others.clearance;
    for (const Check& check : _checks) most = std::max(most, check.clearance);
    return most;
}

const ClashRules::Check* ClashRules::checkOf(ComponentId a, ComponentId b) const {
    if (_ignored[a] || _ignored[b]) return nullptr;
    const auto last =
        std::find_if(_checks.rbegin(), _checks.rend(), [&](const Check& check) { return check.pairs.hold(a, b); });
    if (last != _checks.rend()) return &*last;
    return _skipsOthers ? nullptr : &_others;
}

ClashReview ClashRules::reviewOf(const Clash& clash, const ClashAssessment& assessment) const {
    ClashReview review;
    if (const Check* check = checkOf(clash.a, clash.b)) review.rule = check->name;
    for (const Permit& permit : _permits) {
        // A part that is there twice is not what a press fit means.
        if (permit.pairs.hold(clash.a, clash.b) && assessment.severity != Severity::Duplicate &&
            assessment.depth <= permit.mostDepth.value_or(assessment.depth))
            review.allowed = permit.reason;
    }
    return review;
}

} // namespace osgcollide::analysis
