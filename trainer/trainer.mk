# Lets the compiler vectorise the square roots. Results are the same.
$(BUILD)/obj/trainer/perceptron.o: CFLAGS += -O3 -fno-math-errno
