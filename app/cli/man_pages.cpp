#include "app/cli/commands.h"

#include <fmt/format.h>
#include <fstream>

namespace warpline::cli {
namespace {

/// As text, also at the start of a line.
std::string roff(std::string_view text)
{
    std::string escaped = "\\&";
    for (const char letter : text) {
        escaped += letter == '\\' ? "\\e" : letter == '-' ? "\\-" : letter == '\n' ? "\n\\&" : std::string(1, letter);
    }
    return escaped;
}

std::string heading(const std::string& name, const std::string& summary)
{
    return fmt::format(
        ".\\\" -*- coding: UTF-8 -*-\n.TH {0} 1 \"\" \"Warpline {1}\" \"Warpline manual\"\n.SH NAME\n{0} \\- {2}\n",
        name, WARPLINE_VERSION, roff(summary));
}

std::string pageOf(Command& command)
{
    std::string usage;
    std::string entries;
    for (const Option& option : command.options()) {
        const std::string names = fmt::format("{}", fmt::join(option.spellings(), ", "));
        const bool isList = std::holds_alternative<std::vector<std::string>*>(option.target);
        usage += option.isPositional()
                     ? fmt::format(fmt::runtime(option.required ? " {}{}" : " [{}{}]"), names, isList ? "..." : "")
                     : "";
        entries += fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(names),
                               (option.valueName.empty() || option.valueName.starts_with('[') ? "" : " ") +
                                   roff(option.valueName),
                               roff(option.help));
    }
    usage += command.program() != nullptr ? " -- PROGRAM [ARGS...]" : "";
    return heading("warpline-" + command.name(), command.summary()) +
           fmt::format(".SH SYNOPSIS\n.B warpline {}\n{}\n", command.name(),
                       roff((entries.empty() ? "" : "[OPTIONS]") + usage)) +
           (entries.empty() ? "" : ".SH OPTIONS\n" + entries) +
           (command.footer().empty() ? "" : ".SH NOTES\n.nf\n" + roff(command.footer()) + "\n.fi\n") +
           ".SH SEE ALSO\n.BR warpline (1)\n";
}

std::string overviewOf(const Commands& commands)
{
    std::string page = heading("warpline", "profile programs that use GPUs") + R"(.SH SYNOPSIS
.B warpline
COMMAND [OPTIONS]
.SH DESCRIPTION
Warpline runs an unmodified OpenCL, CUDA, OpenMP or MPI program, records what it does in one SQLite file,
and ties each kernel and copy to the line that caused it. Start with:
.PP
.RS
.nf
warpline record \-o run.warpline \-\- ./my\-program
warpline advise run.warpline
warpline open run.warpline
.fi
.RE
.SH COMMANDS
)";
    for (const auto& command : commands) {
        page += fmt::format(".TP\n.BR warpline\\-{} (1)\n{}\n", command->name(), roff(command->summary()));
    }
    return page + R"(.SH EXIT STATUS
0 for success, 1 where a gate of \fBdiff\fR fails, and 2 for bad usage or input.
\fBrecord\fR and \fBtune\fR exit as the program did, or with 125 if Warpline failed.
.SH FILES
.TP
.I share/doc/warpline
The manual, under the installation's prefix.
.TP
.I libexec/warpline/examples
Programs, models and probes to try.
.TP
.I ~/.config/warpline
Your own \fIdevices\fR and \fIrules\fR.
.SH SEE ALSO
.BR warpline\-gui (1)
)";
}

} // namespace

std::optional<Error> writeManPages(const Commands& commands, const Path& folder)
{
    std::vector<std::pair<std::string, std::string>> pages{{"warpline.1", overviewOf(commands)}};
    for (const auto& command : commands) {
        pages.emplace_back("warpline-" + command->name() + ".1", pageOf(*command));
    }
    for (const auto& [name, text] : pages) {
        if (!(std::ofstream(folder / name) << text).flush()) {
            return Error{fmt::format("cannot write {}: {}", (folder / name).string(), systemError())};
        }
    }
    return std::nullopt;
}

} // namespace warpline::cli
