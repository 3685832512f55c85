/* vkd3d's compiler declares every constant buffer as indexed by literals alone, even one that the
 * code indexes with a register. Section 22.3.3 of the specification leaves the result undefined,
 * and the built-in shaders go to Windows as vkd3d compiled them. So such a declaration is put
 * right.
 *
 * A program is a run of 32-bit tokens, which d3d12TokenizedProgramFormat.hpp describes. */
#include "shader/bytecode.h"

#include <stdlib.h>
#include <vkd3d_shader.h>

enum { HEADER_TOKENS = 2 }; /* The version and the length. */

enum {
    OPCODE_CUSTOM_DATA = 53,
    OPCODE_FIRST_DECLARATION = 88,
    OPCODE_DECLARE_CONSTANTS = 89,
    OPCODE_LAST_DECLARATION = 106,
    /* Shader model 5 added a second run of declarations. */
    OPCODE_FIRST_LATER_DECLARATION = 143,
    OPCODE_LAST_LATER_DECLARATION = 162,
};

/* The derivatives, and the samples that choose their own mipmap by one. */
static const uint32_t opcodes_with_slopes[] = {11, 12, 69, 70, 74, 108, 122, 123, 124, 125};
enum { PROGRAM_IS_COMPUTE = 5 };

enum { OPERAND_LITERAL = 4, OPERAND_CONSTANTS = 8 };
enum { COMPONENTS_ONE = 1 };
enum { INDEX_LITERAL = 0, INDEX_REGISTER = 2, INDEX_LITERAL_PLUS_REGISTER = 3 };

/* Some bits of a token. */
typedef struct Bits {
    uint32_t first, count;
} Bits;

static const Bits program_type_bits = {.first = 16, .count = 16};
static const Bits opcode_bits = {.first = 0, .count = 11};
static const Bits length_bits = {.first = 24, .count = 7};
static const Bits is_extended_bits = {.first = 31, .count = 1};
static const Bits components_bits = {.first = 0, .count = 2};
static const Bits operand_type_bits = {.first = 12, .count = 8};
static const Bits index_count_bits = {.first = 20, .count = 2};
static const Bits index_form_bits[] = {
    {.first = 22, .count = 3}, {.first = 25, .count = 3}, {.first = 28, .count = 3}};
static const uint32_t indexed_by_register_flag = 1U << 11;

typedef struct Program {
    uint32_t *tokens;
    size_t count;
    size_t at;                  /* The next token to read. */
    ARRAY(size_t) declarations; /* Where each constant buffer's begins. */
    bool takes_slope;
} Program;

static uint32_t bits_of(uint32_t token, Bits bits)
{
    return (token >> bits.first) & ((1U << bits.count) - 1);
}

static uint32_t peek(const Program *program, size_t at)
{
    return at < program->count ? program->tokens[at] : 0;
}

/* Passes over the tokens that extend it. */
static uint32_t take_token(Program *program)
{
    const uint32_t token = peek(program, program->at);
    while (bits_of(peek(program, program->at), is_extended_bits)) {
        program->at++;
    }
    program->at++;
    return token;
}

/* A declaration is its opcode, its operand, and then the buffer's id. */
static void flag_declaration(Program *program, uint32_t buffer_id)
{
    for (size_t i = 0; i < program->declarations.count; i++) {
        const size_t at = program->declarations.items[i];
        if (peek(program, at + 2) == buffer_id) {
            program->tokens[at] |= indexed_by_register_flag;
        }
    }
}

static void read_operand(Program *program)
{
    const uint32_t token = take_token(program);
    const uint32_t type = bits_of(token, operand_type_bits);
    if (type == OPERAND_LITERAL) {
        program->at += bits_of(token, components_bits) == COMPONENTS_ONE ? 1 : 4;
        return;
    }
    const uint32_t first_index = peek(program, program->at);
    for (uint32_t i = 0; i < bits_of(token, index_count_bits); i++) {
        const uint32_t form = bits_of(token, index_form_bits[i]);
        if (form == INDEX_LITERAL || form == INDEX_LITERAL_PLUS_REGISTER) {
            program->at++;
        }
        if (form == INDEX_REGISTER || form == INDEX_LITERAL_PLUS_REGISTER) {
            read_operand(program);
            if (type == OPERAND_CONSTANTS) {
                flag_declaration(program, first_index);
            }
        }
    }
}

static bool has_only_operands(uint32_t opcode)
{
    const bool is_declaration =
        opcode >= OPCODE_FIRST_DECLARATION && opcode <= OPCODE_LAST_DECLARATION;
    const bool is_later_declaration =
        opcode >= OPCODE_FIRST_LATER_DECLARATION && opcode <= OPCODE_LAST_LATER_DECLARATION;
    return !is_declaration && !is_later_declaration && opcode != OPCODE_CUSTOM_DATA;
}

static void read_instruction(Program *program)
{
    const size_t start = program->at;
    const uint32_t token = take_token(program);
    const uint32_t opcode = bits_of(token, opcode_bits);
    const uint32_t length =
        opcode == OPCODE_CUSTOM_DATA ? peek(program, start + 1) : bits_of(token, length_bits);
    const size_t end = start + MAX(length, 1);
    if (opcode == OPCODE_DECLARE_CONSTANTS) {
        ARRAY_PUSH(program->declarations, start);
    }
    for (size_t i = 0; i < COUNT_OF(opcodes_with_slopes); i++) {
        program->takes_slope |= opcode == opcodes_with_slopes[i];
    }
    while (has_only_operands(opcode) && program->at < end) {
        read_operand(program);
    }
    program->at = end;
}

/* Returns a mended copy, which the caller frees. */
static uint32_t *mend_program(const struct vkd3d_shader_code *section, bool *is_valid)
{
    Program program = {.count = section->size / sizeof(uint32_t), .at = HEADER_TOKENS};
    program.tokens = NEW(uint32_t, program.count);
    memcpy(program.tokens, section->code, program.count * sizeof(uint32_t));
    while (program.at < program.count) {
        read_instruction(&program);
    }
    *is_valid =
        !program.takes_slope || bits_of(peek(&program, 0), program_type_bits) != PROGRAM_IS_COMPUTE;
    free(program.declarations.items);
    return program.tokens;
}

static bool holds_program(const struct vkd3d_shader_dxbc_section_desc *section)
{
    return memcmp(&section->tag, "SHDR", sizeof section->tag) == 0 ||
           memcmp(&section->tag, "SHEX", sizeof section->tag) == 0;
}

bool bytecode_mend(Text *code)
{
    const struct vkd3d_shader_code original = {.code = code->data, .size = code->size};
    struct vkd3d_shader_dxbc_desc container;
    if (vkd3d_shader_parse_dxbc(&original, 0, &container, NULL) != VKD3D_OK) {
        return true; /* Reflection will refuse it. */
    }
    uint32_t *tokens = NULL;
    bool is_valid = true;
    for (size_t i = 0; i < container.section_count && !tokens; i++) {
        if (holds_program(&container.sections[i])) {
            tokens = mend_program(&container.sections[i].data, &is_valid);
            container.sections[i].data.code = tokens;
        }
    }
    struct vkd3d_shader_code mended;
    if (vkd3d_shader_serialize_dxbc(container.section_count, container.sections, &mended, NULL) !=
        VKD3D_OK) {
        memory_exhausted();
    }
    text_truncate(code, 0);
    text_add_bytes(code, mended.code, mended.size);
    vkd3d_shader_free_shader_code(&mended);
    vkd3d_shader_free_dxbc(&container);
    free(tokens);
    return is_valid;
}
