/* Loads a shader from the cache, or else compiles it and keeps it there. */
#include "shader/shader.h"

#include "base/helper.h"
#include "shader/cache.h"
#include "shader/direct3d.h"
#include "shader/findings.h"
#include "shader/lint.h"
#include "shader/user_code.h"

/* docs/scenes.md states them. */
static const ProcessUsage compiler_limits = {.seconds = 5, .bytes = (uint64_t)768 << 20};

void shader_prepare(void)
{
    direct3d_prepare();
}

const char *shader_provider(void)
{
    return direct3d_provider;
}

static bool compile_in_helper(CompileRequest *request, Compiled *out, Error *error)
{
    Helper *compiler = helper_start("diorama-compile", compiler_limits);
    wire_compile_request(helper_request(compiler), NULL, request);
    wire_compiled(helper_reply(compiler), out);
    return helper_finish(compiler, "the shader compiler", error);
}

/* vkd3d expands a macro that names itself for ever, which is the usual cause. */
static void report_breach(const Flat *flat, const Error *error, Diagnostics *diagnostics)
{
    const char *macro = error->fault == FAULT_INPUT ? lint_find_endless_macro(flat) : NULL;
    if (macro) {
        diagnostics_add(diagnostics, DIAGNOSTIC_ERROR, flat_place_of(flat, macro),
                        "%s; the macro \"%.*s\" leads back to itself, so give it another name",
                        error->message, (int)token_first(macro).size, macro);
    } else {
        diagnostics_add(diagnostics, DIAGNOSTIC_ERROR, flat->culprit, "%s", error->message);
    }
    diagnostics->blames_machine |= error->fault == FAULT_MACHINE;
}

static bool compiles_without_user(const ShaderDesc *desc, Watch *watch)
{
    if (!desc->defines_without_user) {
        return true;
    }
    ShaderDesc alone = *desc;
    alone.user_file = NULL;
    alone.defines = desc->defines_without_user;
    Diagnostics ignored = {0};
    Shader *shader = shader_load(&alone, watch, &ignored);
    const bool compiles = shader != NULL;
    shared_release(shader);
    diagnostics_release(&ignored);
    return compiles;
}

static Shader *fetch_or_compile(const ShaderDesc *desc, Flat *flat, Diagnostics *diagnostics)
{
    static const char *const targets[] = {
        [STAGE_VERTEX] = "vs_5_1", [STAGE_PIXEL] = "ps_5_1", [STAGE_COMPUTE] = "cs_5_1"};
    CompileRequest request = {.source = flat->text,
                              .defines = desc->defines,
                              .entry = desc->entry,
                              .target = targets[desc->stage]};
    const uint64_t key = cache_key(&request);
    Compiled compiled = {0};
    const bool is_cached =
        cache_read(desc->caches[0], key, &compiled) || cache_read(desc->caches[1], key, &compiled);
    Error error;
    if (!is_cached && !compile_in_helper(&request, &compiled, &error)) {
        report_breach(flat, &error, diagnostics);
        compiled_release(&compiled);
        return NULL;
    }
    const char *findings = text_string(&compiled.findings);
    const bool ours_is_sound =
        findings_blame_ours(flat, findings) && compiles_without_user(desc, flat->watch);
    findings_report(flat, findings, ours_is_sound, diagnostics);
    Shader *shader = NULL;
    if (compiled.code.size) {
        shader = shader_reflect(key, compiled.code.data, compiled.code.size);
    }
    if (compiled.code.size && !shader) {
        diagnostics_add(diagnostics, DIAGNOSTIC_ERROR, flat->culprit,
                        "the compiled shader cannot be reflected");
    } else if (shader && !is_cached) {
        cache_write(desc->caches[1], key, &compiled);
    }
    compiled_release(&compiled);
    return shader;
}

Shader *shader_load(const ShaderDesc *desc, Watch *watch, Diagnostics *diagnostics)
{
    Flat flat = {.folder = desc->folder, .watch = watch};
    const char *builtin = path_join(&flat.arena, desc->folder, desc->file);
    flat.culprit.file = desc->user_file ? desc->user_file : builtin;
    Map words = {0};
    const bool is_flat = desc->user_file
                             ? user_code_flatten(&flat, desc, builtin, &words, diagnostics)
                             : flat_add_file(&flat, builtin, diagnostics);
    Shader *shader = is_flat ? fetch_or_compile(desc, &flat, diagnostics) : NULL;
    if (shader) {
        shader->user_words = words;
    } else {
        map_release(&words);
    }
    flat_release(&flat);
    return shader;
}
