// A program that no collector can enter.
int main(void)
{
    return 0;
}
