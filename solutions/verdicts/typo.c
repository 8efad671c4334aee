// judge: problem=3085 expect=CE
int main(void) { return answer; }
